package dev.tarn.shell;

import dev.tarn.shell.print.Palette;
import java.util.Map;
import java.util.function.IntSupplier;
import org.jline.terminal.impl.jni.JniTerminalProvider;
import org.jline.terminal.spi.SystemStream;

/**
 * Which of the standard streams are terminals, and what those can do.
 *
 * @param columns the width of a stream's terminal now, or 0 if that is not known
 */
record Terminals(boolean input, boolean output, boolean error, Map<String, String> environment, IntSupplier columns) {
    private static final int USUAL_WIDTH = 80;

    /** Java cannot tell which of its streams are terminals, so the launcher says. */
    static Terminals ofProcess() {
        boolean output = Boolean.getBoolean("tarn.terminal.output");
        return new Terminals(
                Boolean.getBoolean("tarn.terminal.input"),
                output,
                Boolean.getBoolean("tarn.terminal.error"),
                System.getenv(),
                () -> new JniTerminalProvider().systemStreamWidth(output ? SystemStream.Output : SystemStream.Error));
    }

    int width() {
        int width = columns.getAsInt();
        return width > 0 ? width : USUAL_WIDTH;
    }

    /** Whether they understand escape sequences. */
    boolean areSmart() {
        return !environment.getOrDefault("TERM", "dumb").equals("dumb");
    }

    Palette palette(boolean isTerminal) {
        return isTerminal
                        && areSmart()
                        && environment.getOrDefault("NO_COLOR", "").isEmpty()
                ? Palette.ANSI
                : Palette.NONE;
    }
}
