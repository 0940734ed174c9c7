package dev.tarn.shell;

import dev.tarn.core.text.CsvLines;
import dev.tarn.core.text.JsonLines;
import dev.tarn.core.text.JsonText;
import dev.tarn.core.type.Column;
import java.time.ZoneId;
import java.util.List;

/** The ways to print rows. */
enum Format {
    TABLE,
    CSV,
    JSON,
    MARKDOWN;

    static Format named(String name) {
        for (Format format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw Arguments.invalid("--format takes table, csv, json or markdown, not '" + name + "'");
    }

    /** Appends whatever comes before the rows, and gives the printer for them. */
    Printer begin(List<Column> columns, ZoneId zone, StringBuilder out) {
        return switch (this) {
            case TABLE -> new TablePrinter(columns, zone);
            case CSV -> {
                CsvLines lines = new CsvLines(columns, ',', false, zone);
                out.append(lines.header());
                yield Printer.of(lines);
            }
            case JSON -> Printer.of(new JsonLines(columns, new JsonText(zone)));
            case MARKDOWN -> MarkdownPrinter.begin(columns, zone, out);
        };
    }
}
