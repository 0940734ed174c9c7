package dev.tarn.storage.table;

import dev.tarn.core.TarnException;
import dev.tarn.core.table.StorageFormat;
import dev.tarn.projection.Extensions;
import java.util.Comparator;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The kinds of file that a table can hold. Of two that one definition names, the earlier counts. */
public enum StoredAs {
    PARQUET,
    CLOUDTRAIL,
    OPENX_JSON,
    HIVE_JSON,
    /** What only an extension says: JSON in any layout. */
    JSON,
    REGEX,
    OPEN_CSV,
    CSV,
    TSV,
    HIVE_TEXT;

    /** What the extension says, before any that names a compression. ORC and Avro are refused. */
    public static StoredAs ofFile(String path) {
        String extension = Extensions.of(path);
        if (Extensions.JSON.contains(extension)) {
            return JSON;
        }
        return switch (extension) {
            case "csv" -> CSV;
            case "tsv" -> TSV;
            case "orc" -> throw TarnException.notSupported("ORC (" + path + ")");
            case "avro" -> throw TarnException.notSupported("Avro (" + path + ")");
            default -> Extensions.PARQUET.contains(extension) ? PARQUET : HIVE_TEXT;
        };
    }

    /** What a definition says, or null if it says nothing. Any other format is refused by name. */
    static @Nullable StoredAs declaredBy(StorageFormat format) {
        return Stream.of(format.storageHandler(), format.inputFormat(), format.storedAs(), format.serde())
                .filter(Objects::nonNull)
                .map(StoredAs::named)
                // Text is the container of CSV and JSON too, and ROW FORMAT DELIMITED means nothing beside STORED AS
                // PARQUET.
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
            case "cloudtrailinputformat", "cloudtrailserde" -> CLOUDTRAIL;
            case "json", "jsonfile" -> HIVE_JSON;
            case "jsonserde" -> {
                if (name.contains("elasticmapreduce")) {
                    throw TarnException.notSupported(
                            name + ", which finds columns by its paths; use the OpenX or Hive JSON SerDe");
                }
                yield name.contains("openx") ? OPENX_JSON : HIVE_JSON;
            }
            case "regexserde" -> REGEX;
            case "opencsvserde" -> OPEN_CSV;
            case "csv", "csvstoragehandler" -> CSV;
            case "tsv", "tsvstoragehandler" -> TSV;
            case "textfile", "lazysimpleserde", "textinputformat" -> HIVE_TEXT;
            default ->
                throw TarnException.notSupported(describe(simple) + " (" + name
                        + "); it reads Parquet, CSV, JSON, CloudTrail, Regex and delimited text");
        };
    }

    private static String describe(String simpleName) {
        return Stream.of("Grok", "Avro", "ORC", "Symlink")
                .filter(format -> simpleName.contains(format.toLowerCase(Locale.ROOT)))
                .map(format -> format + " tables")
                .findFirst()
                .orElse("this format");
    }
}
