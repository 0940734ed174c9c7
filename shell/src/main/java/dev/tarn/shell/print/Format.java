package dev.tarn.shell.print;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.CsvLines;
import dev.tarn.core.text.JsonLines;
import dev.tarn.core.text.JsonText;
import dev.tarn.core.text.RowText;
import dev.tarn.core.text.TextBuffer;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Vector;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** The ways to print rows. */
public enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN,
    LINE;

    public static Format named(String name) {
        for (Format format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw new TarnException(
                ErrorCode.INVALID_OPTION, "The formats are " + String.join(", ", names()) + ", not '" + name + "'");
    }

    public static List<String> names() {
        return Stream.of(values()).map(Format::toString).toList();
    }

    /** Whether it leaves control characters in values as they are, so that a terminal needs them escaped. */
    public boolean isExact() {
        return this == CSV || this == JSON;
    }

    /** Appends whatever comes before the rows, and gives the printer for them. */
    public Printer begin(List<Column> columns, ZoneId zone, TextBuffer out) {
        return switch (this) {
            case TABLE -> new TablePrinter(new Cells(columns, zone));
            case CSV -> {
                CsvLines lines = new CsvLines(columns, ',', false, zone);
                out.append(lines.header());
                yield printerOf(lines);
            }
            case JSON -> printerOf(new JsonLines(columns, new JsonText(zone)));
            case MARKDOWN -> MarkdownPrinter.begin(new Cells(columns, zone), out);
            case LINE -> linePrinter(new Cells(columns, zone));
        };
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }

    private static Printer printerOf(RowText lines) {
        return (rows, out) -> {
            Vector[] columns = new Vector[rows.columnCount()];
            Arrays.setAll(columns, rows::column);
            for (int row = 0; row < rows.rowCount(); row++) {
                lines.appendRow(columns, row, out);
            }
        };
    }

    private static Printer.ByRow linePrinter(Cells cells) {
        List<String> names = cells.names().stream().map(Cells.Cell::text).toList();
        int width = names.stream().mapToInt(TerminalText::width).max().orElse(0);
        List<String> labels = names.stream()
                .map(name -> TerminalText.pad(name, width) + " = ")
                .toList();
        return (rows, row, out) -> {
            List<Cells.Cell> values = cells.of(rows, row);
            for (int i = 0; i < labels.size(); i++) {
                out.append(labels.get(i)).append(values.get(i).text()).append('\n');
            }
            out.append('\n');
        };
    }
}
