package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.SqlText;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.reflect.Proxy;
import org.jspecify.annotations.Nullable;

/** Reads statements from a terminal, and carries on after an error. */
final class Prompt {
    private static final String READY = "tarn> ";
    private static final String CONTINUED = "   -> ";

    private final Shell shell;
    private final Streams streams;
    private final Typed typed;
    private Scripts statements;
    private volatile boolean waiting;

    /** Ctrl-C was pressed, so what has been typed and has not run is dropped. */
    private volatile boolean abandoned;

    /** Leaves a statement that is half read. */
    private static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Prompt(Shell shell, Streams streams) {
        this.shell = shell;
        this.streams = streams;
        typed = new Typed(streams.in());
        statements = new Scripts(typed);
    }

    void run() throws IOException {
        onInterrupt(this::interrupt);
        streams.say("Tarn keeps its tables' definitions in memory. End a statement with ; and leave with Ctrl-D.");
        for (SqlText statement = next(); statement != null; statement = next()) {
            try {
                shell.run(SqlText.of(statement.text()));
            } catch (RuntimeException | VirtualMachineError failure) {
                streams.report(TarnException.from(failure));
            }
            if (abandoned) {
                abandoned = false;
                statements = new Scripts(typed);
            }
        }
        streams.say("");
    }

    private @Nullable SqlText next() {
        while (true) {
            try {
                return statements.next();
            } catch (Abandoned partway) {
                statements = new Scripts(typed);
            }
        }
    }

    private void interrupt() {
        streams.say("");
        abandoned = true;
        if (waiting) {
            show(READY);
        } else {
            shell.cancel();
        }
    }

    private void show(String prompt) {
        streams.err().print(prompt);
        streams.err().flush();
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
    private final class Typed extends BufferedReader {
        Typed(InputStream terminal) {
            super(new InputStreamReader(terminal, UTF_8));
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            if (!ready()) {
                show(statements.isInsideStatement() ? CONTINUED : READY);
            }
            mark(length);
            waiting = true;
            int count = super.read(buffer, offset, length);
            waiting = false;
            if (abandoned) {
                abandoned = false;
                reset();
                throw new Abandoned();
            }
            return count;
        }
    }
}
