package dev.tarn.shell;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jline.terminal.Size;
import org.jline.terminal.impl.jni.JniNativePty;
import org.jline.terminal.impl.jni.JniTerminalProvider;
import org.jline.utils.ScreenTerminal;

/** A process in a pseudo-terminal of its own, and the screen that a user would see. */
final class PseudoTerminal implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofMinutes(2);
    private static final int ROWS = 100;

    private final JniNativePty pty;
    private final Process process;
    private final ScreenTerminal screen;
    private final Writer raw = new StringWriter();

    PseudoTerminal(List<String> command, Path home, int columns, Map<String, String> environment) throws IOException {
        pty = (JniNativePty) new JniTerminalProvider().open(null, Size.of(columns, ROWS));
        screen = new ScreenTerminal(columns, ROWS);
        // The first terminal that a session's leader opens becomes its own, and so sends it Ctrl-C as a signal.
        List<String> words = new ArrayList<>(List.of(
                "setsid",
                "--wait",
                "env",
                "--default-signal=INT",
                "sh",
                "-c",
                "exec \"$@\" <\"$0\" >\"$0\" 2>&1",
                pty.getName()));
        words.addAll(command);
        ProcessBuilder builder = new ProcessBuilder(words).directory(home.toFile());
        builder.environment().keySet().removeAll(List.of("NO_COLOR", "TARN_HISTORY"));
        builder.environment().putAll(Map.of("TERM", "xterm", "HOME", home.toString()));
        builder.environment().putAll(environment);
        process = builder.start();
        Thread watcher = new Thread(this::watch);
        watcher.setDaemon(true);
        watcher.start();
    }

    void type(String keys) throws IOException {
        pty.getMasterOutput().write(keys.getBytes(UTF_8));
    }

    /** Types at an empty prompt on a cleared screen. */
    void typeAfresh(String keys) throws IOException, InterruptedException {
        await("tarn>\\z");
        type("\f");
        await("\\Atarn>\\z");
        type(keys);
    }

    /** Waits for the screen to hold a pattern, and gives the screen, without spaces at the ends of its lines. */
    String await(String pattern) throws InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (true) {
            String text = text();
            if (Pattern.compile(pattern).matcher(text).find()) {
                return text;
            }
            assertThat(System.nanoTime())
                    .as("%s on the screen%n%s", pattern, text)
                    .isLessThan(deadline);
            Thread.sleep(20);
        }
    }

    /** Everything that was sent to the terminal, escape sequences included. */
    String raw() {
        return raw.toString();
    }

    int exitStatus() throws InterruptedException {
        assertThat(process.waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS))
                .as(this::text)
                .isTrue();
        return process.exitValue();
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly();
        pty.close();
    }

    private String text() {
        synchronized (screen) {
            return screen.toString()
                    .replace("\0", "")
                    .lines()
                    .map(String::stripTrailing)
                    .collect(joining("\n"))
                    .stripTrailing();
        }
    }

    private void watch() {
        char[] chunk = new char[4096];
        try (Reader reader = new InputStreamReader(pty.getMasterInput(), UTF_8)) {
            for (int count = reader.read(chunk); count >= 0; count = reader.read(chunk)) {
                raw.write(chunk, 0, count);
                screen.write(new String(chunk, 0, count));
            }
        } catch (IOException closed) {
            screen.write("[closed]");
        }
    }
}
