package dev.tarn.shell;

import dev.tarn.core.vector.Batch;
import dev.tarn.engine.PreparedSql;
import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.parser.Scripts;
import dev.tarn.parser.SqlText;
import java.io.IOException;
import java.io.Reader;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Runs statements in a session, and prints what they give. */
final class Shell {
    private static final long STOP_MILLIS = 5000;

    private final Session session;
    private final Format format;
    private final Streams streams;
    private boolean hasPrinted;

    Shell(Session session, Format format, Streams streams) {
        this.session = session;
        this.format = format;
        this.streams = streams;
    }

    /** Stops at the first error. */
    void run(Script script) throws IOException {
        try (Reader reader = script.open()) {
            Scripts statements = new Scripts(reader);
            for (SqlText statement = statements.next(); statement != null; statement = statements.next()) {
                run(statement);
            }
        }
    }

    void run(SqlText statement) throws IOException {
        PreparedSql prepared = session.prepare(statement);
        try (Result result = prepared.execute()) {
            try {
                if (result.isQuery()) {
                    print(result, format == Format.TABLE ? plainPrinter(prepared) : null);
                }
                result.summary().filter(summary -> !summary.isEmpty()).ifPresent(streams::say);
            } finally {
                result.warnings().forEach(warning -> streams.say("warning: " + warning));
            }
        }
    }

    /** Stops the running statement, if any. Any thread may call it. */
    void cancel() {
        session.cancel();
    }

    /** For the end of the process: closes the session, and gives the running statement some time to clean up. */
    void stop() {
        Thread closing = new Thread(session::close);
        closing.start();
        try {
            closing.join(STOP_MILLIS);
        } catch (InterruptedException interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    private void print(Result result, @Nullable Printer plain) throws IOException {
        StringBuilder text = new StringBuilder();
        if (hasPrinted && format == Format.MARKDOWN) {
            // Two tables with no blank line between them are one.
            text.append('\n');
        }
        hasPrinted = true;
        Printer printer = plain != null ? plain : format.begin(result.columns(), result.zone(), text);
        for (Batch batch = result.nextBatch(); batch != null; batch = result.nextBatch()) {
            printer.append(batch, text);
            write(text);
        }
        printer.end(text);
        write(text);
    }

    /** A plan and a definition are text to read and to copy, so no table is drawn around them. */
    private static Printer.@Nullable ByRow plainPrinter(PreparedSql statement) {
        if (statement.isShowCreate()) {
            return (row, out) -> out.append(TerminalText.escapeInLines(row.apply(0) + "\n"));
        }
        return statement.isExplain() ? Shell::appendLine : null;
    }

    private static void appendLine(IntFunction<@Nullable Object> row, StringBuilder out) {
        out.append(TerminalText.escape(String.valueOf(row.apply(0)))).append('\n');
    }

    /** CSV has no escapes of its own, so it is exact in a file or a pipe, and made safe only for a terminal. */
    private void write(StringBuilder text) throws IOException {
        streams.print(streams.outputIsTerminal() ? TerminalText.escapeInLines(text.toString()) : text.toString());
        text.setLength(0);
    }
}
