package dev.tarn.engine.table;

import dev.tarn.core.TarnException;
import dev.tarn.core.table.StorageFormat;
import dev.tarn.projection.Extensions;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of file that a table can hold. */
enum StoredAs {
    PARQUET,
    CSV,
    TSV,
    HIVE_TEXT;

    /** What the extension says, before any that names a compression. Formats that are not built are refused. */
    static StoredAs ofFile(String path) {
        String extension = Extensions.of(path);
        if (Extensions.JSON.contains(extension)) {
            throw TarnException.notSupported("reading JSON (" + path + ")");
        }
        return switch (extension) {
            case "csv" -> CSV;
            case "tsv" -> TSV;
            case "orc" -> throw TarnException.notSupported("ORC (" + path + ")");
            case "avro" -> throw TarnException.notSupported("Avro (" + path + ")");
            default -> Extensions.PARQUET.contains(extension) ? PARQUET : HIVE_TEXT;
        };
    }

    /** What a definition says, or null if it says nothing. A format that is not built is refused by name. */
    static @Nullable StoredAs declaredBy(StorageFormat format) {
        return Stream.of(format.storageHandler(), format.inputFormat(), format.storedAs(), format.serde())
                .filter(Objects::nonNull)
                .map(StoredAs::named)
                // Text is the container of CSV too, and ROW FORMAT DELIMITED means nothing beside STORED AS PARQUET.
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    /** Classes go by their simple names, since the same one has lived in several packages. */
    private static StoredAs named(String name) {
        String simple = name.substring(name.lastIndexOf('.') + 1).trim().toLowerCase(Locale.ROOT);
        return switch (simple) {
            case "parquet",
                    "parquetfile",
                    "parquethiveserde",
                    "mapredparquetinputformat",
                    "deprecatedparquetinputformat" -> PARQUET;
            case "csv", "csvstoragehandler" -> CSV;
            case "tsv", "tsvstoragehandler" -> TSV;
            case "textfile", "lazysimpleserde", "textinputformat" -> HIVE_TEXT;
            default ->
                throw TarnException.notSupported(
                        describe(simple) + " (" + name + "); it reads PARQUET, CSV and delimited text (TEXTFILE)");
        };
    }

    private static String describe(String simpleName) {
        return Stream.of("CloudTrail", "JSON", "OpenCSV", "Regex", "Grok", "Avro", "ORC", "Symlink")
                .filter(format -> simpleName.contains(format.toLowerCase(Locale.ROOT)))
                .map(format -> format + " tables")
                .findFirst()
                .orElse("this format");
    }
}
