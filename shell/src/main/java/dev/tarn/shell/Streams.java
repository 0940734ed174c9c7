package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.TarnException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;

/** The three standard streams. Results go to {@code out}, and everything else to {@code err}. */
record Streams(InputStream in, OutputStream out, PrintStream err, boolean inputIsTerminal, boolean outputIsTerminal) {
    void print(String text) throws IOException {
        out.write(text.getBytes(UTF_8));
    }

    void say(String message) {
        err.println(TerminalText.escapeInLines(message));
    }

    void report(TarnException error) {
        say("error: " + error.getMessage() + " [" + error.code() + ", SQLSTATE "
                + error.code().sqlState() + "]");
        if (Boolean.getBoolean("tarn.debug")) {
            error.printStackTrace(err);
        }
    }
}
