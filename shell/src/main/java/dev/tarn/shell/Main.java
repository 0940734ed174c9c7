package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.engine.Session;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;

/** The {@code tarn} command. */
public final class Main {
    /** What a process that SIGPIPE ends reports. */
    private static final int CLOSED_PIPE_STATUS = 141;

    private Main() {}

    public static void main(String[] words) {
        Streams streams = new Streams(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                Terminals.ofProcess());
        System.exit(run(List.of(words), Path.of("").toAbsolutePath(), streams));
    }

    /** Gives the exit status. */
    static int run(List<String> words, Path directory, Streams streams) {
        CompletableFuture<Void> loading =
                CompletableFuture.runAsync(Main::loadEngine, task -> new Thread(task, "tarn-load").start());
        try {
            Arguments arguments = Arguments.parse(words, directory);
            if (arguments.help()) {
                streams.print(Arguments.usage());
            } else if (arguments.version()) {
                streams.print("tarn " + version() + "\n");
            } else {
                runStatements(arguments, directory, streams, loading);
            }
            return 0;
        } catch (IOException failure) {
            if ("Broken pipe".equals(failure.getMessage())) {
                return CLOSED_PIPE_STATUS;
            }
            streams.report(new TarnException(
                    ErrorCode.IO_ERROR,
                    "Cannot read the script or write the result: " + failure.getMessage(),
                    failure));
            return 1;
        } catch (RuntimeException | Error failure) {
            streams.report(failure);
            return 1;
        } finally {
            // An exit while SQLite's library is being unpacked would leave the file behind.
            loading.join();
        }
    }

    static String version() {
        return Objects.requireNonNullElse(Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
    }

    /** Loads SQLite and the SQL parser, which every statement needs, while the arguments are read. */
    private static void loadEngine() {
        try (Session throwaway = Session.open()) {
            throwaway.prepare("SELECT count(*) FROM t WHERE a = 1");
        } catch (RuntimeException | Error metAgainByTheFirstStatement) {
            // That reports it.
        }
    }

    private static void runStatements(
            Arguments arguments, Path directory, Streams streams, CompletableFuture<Void> loading) throws IOException {
        try (Session session = Session.open(arguments.session());
                Shell shell = new Shell(session, directory, arguments.format(), streams)) {
            Runtime.getRuntime().addShutdownHook(new Thread(shell::stop));
            // Two threads that initialize Calcite's classes at once could wait for each other.
            loading.join();
            if (!arguments.scripts().isEmpty()) {
                for (Script script : arguments.scripts()) {
                    shell.run(script);
                }
            } else if (streams.terminals().input()) {
                new Prompt(shell, session, streams, directory).run(arguments.catalog());
            } else {
                shell.run(Script.ofStream(streams.in()));
            }
        }
    }
}
