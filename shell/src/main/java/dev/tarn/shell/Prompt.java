package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.SqlText;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.lang.reflect.Proxy;

/** Reads statements from a terminal, and carries on after an error. */
final class Prompt {
    private final Shell shell;
    private final Streams streams;
    private final Scripts statements;

    Prompt(Shell shell, Streams streams) {
        this.shell = shell;
        this.streams = streams;
        statements = new Scripts(new Typed());
    }

    void run() throws IOException {
        onInterrupt(shell::cancel);
        streams.say("Tarn keeps its tables' definitions in memory. End a statement with ; and leave with Ctrl-D.");
        for (SqlText statement = statements.next(); statement != null; statement = statements.next()) {
            try {
                shell.run(SqlText.of(statement.text()));
            } catch (RuntimeException | VirtualMachineError failure) {
                streams.report(TarnException.from(failure));
            }
        }
        streams.say("");
    }

    /** Makes Ctrl-C run the action instead of ending the process. The compiler warns of any direct use of Signal. */
    private static void onInterrupt(Runnable action) {
        try {
            Class<?> signal = Class.forName("sun.misc.Signal");
            Class<?> handler = Class.forName("sun.misc.SignalHandler");
            Object proxy = Proxy.newProxyInstance(null, new Class<?>[] {handler}, (self, method, arguments) -> {
                action.run();
                return null;
            });
            signal.getMethod("handle", signal, handler)
                    .invoke(null, signal.getConstructor(String.class).newInstance("INT"), proxy);
        } catch (ReflectiveOperationException missing) {
            throw new TarnException(ErrorCode.INTERNAL_ERROR, "This JVM cannot catch Ctrl-C", missing);
        }
    }

    /** What the user types, with a prompt whenever Tarn would wait for it. */
    private final class Typed extends Reader {
        private final Reader terminal = new InputStreamReader(streams.in(), UTF_8);

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (!terminal.ready()) {
                streams.err().print(statements.isInsideStatement() ? "   -> " : "tarn> ");
                streams.err().flush();
            }
            return terminal.read(buffer, offset, length);
        }

        @Override
        public void close() throws IOException {
            terminal.close();
        }
    }
}
