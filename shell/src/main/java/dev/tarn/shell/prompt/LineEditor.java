package dev.tarn.shell.prompt;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.shell.print.Palette;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.reader.impl.history.DefaultHistory;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;
import org.jspecify.annotations.Nullable;

/** Reads entries from the process's terminal, with editing, history, highlighting and completion. */
public final class LineEditor implements AutoCloseable {
    /** Held, since a logger that is collected forgets its level. */
    private static final Logger JLINE_LOG = Logger.getLogger("org.jline");

    private final Terminal terminal;
    private final LineReader reader;

    /** @param onInterrupt runs on Ctrl-C, except while an entry is being typed */
    public LineEditor(
            Vocabulary vocabulary,
            @Nullable Path historyFile,
            Palette palette,
            Runnable onInterrupt,
            Consumer<String> warnings)
            throws IOException {
        JLINE_LOG.setLevel(Level.OFF);
        // Tables measure text a code point at a time, so the terminal is not asked to do otherwise.
        System.setProperty("org.jline.terminal.graphemeCluster", "false");
        terminal = TerminalBuilder.builder().encoding(UTF_8).dumb(true).build();
        terminal.handle(Terminal.Signal.INT, signal -> onInterrupt.run());
        LineReaderBuilder builder = LineReaderBuilder.builder()
                .terminal(terminal)
                .appName("tarn")
                .parser(new EntryParser())
                .completer(new SqlCompleter(vocabulary))
                .highlighter(palette == Palette.NONE ? new DefaultHighlighter() : new SqlHighlighter())
                .history(new PrivateHistory())
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "   -> ")
                .variable(LineReader.HISTORY_SIZE, DefaultHistory.DEFAULT_HISTORY_FILE_SIZE)
                .variable(LineReader.COMPLETION_STYLE_STARTING, "bold")
                .variable(LineReader.COMPLETION_STYLE_DESCRIPTION, "faint")
                .variable(LineReader.COMPLETION_STYLE_LIST_STARTING, "bold")
                .variable(LineReader.COMPLETION_STYLE_LIST_DESCRIPTION, "faint")
                // These would take ! and \ out of SQL, and drop an indented statement from the history.
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.HISTORY_IGNORE_SPACE, false)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.CASE_INSENSITIVE_SEARCH, true)
                .option(LineReader.Option.INSERT_TAB, true);
        if (historyFile != null) {
            try {
                PrivateHistory.prepare(historyFile);
                builder.variable(LineReader.HISTORY_FILE, historyFile);
            } catch (IOException failure) {
                warnings.accept("The history is not kept, since " + historyFile
                        + " cannot be written. TARN_HISTORY names another file");
            }
        }
        reader = builder.build();
    }

    /** Whole statements and commands; nothing after Ctrl-C; null after Ctrl-D. */
    public @Nullable String read() {
        try {
            return reader.readLine("tarn> ");
        } catch (UserInterruptException interrupted) {
            return "";
        } catch (EndOfFileException ended) {
            return null;
        }
    }

    /** The terminal drops its own input on Ctrl-C, but not what has already been taken from it. */
    public void dropTypedAhead() throws IOException {
        while (terminal.reader().available() > 0) {
            terminal.reader().read();
        }
    }

    @Override
    public void close() throws IOException {
        terminal.close();
    }
}
