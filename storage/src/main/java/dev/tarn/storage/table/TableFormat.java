package dev.tarn.storage.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.table.StorageFormat;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.WriteFormat;
import dev.tarn.storage.parquet.ParquetFormat;
import dev.tarn.storage.parquet.ParquetWriteFormat;
import dev.tarn.storage.parquet.codec.Compression;
import dev.tarn.storage.text.TextCompression;
import dev.tarn.storage.text.csv.CsvFormat;
import dev.tarn.storage.text.csv.OpenCsvFormat;
import dev.tarn.storage.text.hive.HiveTextFormat;
import dev.tarn.storage.text.json.JsonSerde;
import dev.tarn.storage.text.regex.RegexFormat;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a declared table's files are read and written.
 *
 * @param declared null if each file goes by its extension
 * @param properties the SerDe's and the table's, under Hive's names in lower case
 */
public record TableFormat(@Nullable StoredAs declared, Map<String, String> properties) {
    private static final String MAXCOMPUTE_PREFIX = "odps.text.option.";
    private static final Map<String, String> MAXCOMPUTE_OPTIONS = Map.of(
            MAXCOMPUTE_PREFIX + "delimiter",
            "field.delim",
            MAXCOMPUTE_PREFIX + "header.lines.count",
            "skip.header.line.count",
            MAXCOMPUTE_PREFIX + "null.indicator",
            "serialization.null.format",
            MAXCOMPUTE_PREFIX + "encoding",
            "serialization.encoding");

    /** As in Hive, a table's property overrides its SerDe's. */
    public static TableFormat of(StorageFormat format, Map<String, String> tableProperties, boolean managed) {
        Map<String, String> properties = new HashMap<>();
        for (Map<String, String> written : List.of(format.serdeProperties(), tableProperties)) {
            written.forEach((key, value) -> {
                String name = key.toLowerCase(Locale.ROOT);
                properties.put(MAXCOMPUTE_OPTIONS.getOrDefault(name, name), value);
            });
        }
        refuseWhatWouldBeMisread(properties);
        StoredAs declared = StoredAs.declaredBy(format);
        return new TableFormat(declared == null && managed ? StoredAs.PARQUET : declared, Map.copyOf(properties));
    }

    /** Fails if a property is not valid for the format. */
    public FileFormat reading() {
        if (declared != null) {
            return reading(declared);
        }
        // Hive text is what most names mean, so its properties are checked now.
        reading(StoredAs.HIVE_TEXT);
        return new ExtensionFormat(this::reading);
    }

    /** An undeclared format follows the kind of any file that the table has. */
    public WriteFormat writing(Supplier<@Nullable Entry> existingFile) {
        String compression = properties.get("write.compression");
        return switch (declared != null ? declared : kindToFollow(existingFile.get())) {
            case PARQUET -> {
                String codec = properties.getOrDefault("parquet.compression", compression);
                ParquetWriteFormat usual = ParquetWriteFormat.DEFAULT;
                yield codec == null ? usual : new ParquetWriteFormat(Compression.parse(codec), usual.preferredRows());
            }
            case CSV -> CsvFormat.of(',', properties).writeFormat(textCompression(compression));
            case TSV -> CsvFormat.of('\t', properties).writeFormat(textCompression(compression));
            case HIVE_TEXT -> HiveTextFormat.of(properties).writeFormat(textCompression(compression));
            case OPEN_CSV -> new OpenCsvFormat(properties).writeFormat(textCompression(compression));
            case HIVE_JSON, JSON -> JsonSerde.HIVE.writeFormat(properties, textCompression(compression));
            case OPENX_JSON -> JsonSerde.OPENX.writeFormat(properties, textCompression(compression));
            case REGEX -> throw readOnly("Regex");
            case CLOUDTRAIL -> throw readOnly("CloudTrail");
        };
    }

    private FileFormat reading(StoredAs kind) {
        return switch (kind) {
            case PARQUET -> ParquetFormat.of(properties);
            case CSV -> CsvFormat.of(',', properties);
            case TSV -> CsvFormat.of('\t', properties);
            case HIVE_TEXT -> HiveTextFormat.of(properties);
            case OPEN_CSV -> new OpenCsvFormat(properties);
            case REGEX -> new RegexFormat(properties);
            case HIVE_JSON -> JsonSerde.HIVE.readFormat(properties);
            case OPENX_JSON -> JsonSerde.OPENX.readFormat(properties);
            case CLOUDTRAIL -> JsonSerde.CLOUDTRAIL.readFormat(properties);
            case JSON -> JsonSerde.UNDECLARED.readFormat(properties);
        };
    }

    private static TarnException readOnly(String format) {
        return new TarnException(
                ErrorCode.NOT_SUPPORTED,
                "A " + format + " table is read-only; write to a table stored as Parquet, CSV or JSON");
    }

    /** New CSV files are named {@code .csv}, so with tabs in them they would not read back. */
    private static StoredAs kindToFollow(@Nullable Entry file) {
        StoredAs kind = file == null ? StoredAs.HIVE_TEXT : StoredAs.ofFile(file.name());
        return kind == StoredAs.TSV ? StoredAs.CSV : kind;
    }

    private static TextCompression textCompression(@Nullable String name) {
        return name == null ? TextCompression.NONE : TextCompression.named(name);
    }

    /** Other unknown properties are harmless, and are kept. */
    private static void refuseWhatWouldBeMisread(Map<String, String> properties) {
        for (String key : List.of("table_type", "spark.sql.sources.provider")) {
            String value = properties.getOrDefault(key, "");
            if (Stream.of("iceberg", "delta", "hudi").anyMatch(value::equalsIgnoreCase)) {
                throw TarnException.notSupported(value + " tables (the property " + key + ")");
            }
        }
        if (properties.containsKey("column_mapping")) {
            throw TarnException.notSupported("column_mapping; give the columns the names that they have in the files");
        }
    }
}
