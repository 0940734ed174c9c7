package dev.tarn.spark.read;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.storage.parquet.ParquetFormat;
import dev.tarn.storage.table.StoredAs;
import dev.tarn.storage.text.Dialect;
import dev.tarn.storage.text.Framing;
import dev.tarn.storage.text.TextCompression;
import dev.tarn.storage.text.TextProperties;
import dev.tarn.storage.text.csv.OpenCsvFormat;
import dev.tarn.storage.text.hive.HiveDialect;
import dev.tarn.storage.text.json.JsonSerde;
import java.io.Serializable;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * What a scan reads of a table, and how.
 *
 * @param declared null if each file goes by its extension
 * @param properties as {@link dev.tarn.storage.table.TableFormat} has them
 * @param dataColumns the names of all columns that lie in files, in order
 * @param wanted those of them that are read, with only the fields that are
 * @param constants the keys that are read, and perhaps the path. In a row they follow the wanted columns
 */
public record Reading(
        String table,
        @Nullable StoredAs declared,
        Map<String, String> properties,
        List<String> dataColumns,
        StructType wanted,
        StructType constants,
        ZoneId zone)
        implements Serializable {

    public StructType schema() {
        return new StructType(Stream.concat(Stream.of(wanted.fields()), Stream.of(constants.fields()))
                .toArray(StructField[]::new));
    }

    public StoredAs kindOf(String file) {
        return declared != null ? declared : StoredAs.ofFile(file);
    }

    /** Fails for a compression that Tarn does not read. */
    public boolean isSplittable(StoredAs kind, String file) {
        if (kind == StoredAs.PARQUET) {
            return true;
        }
        // In CSV a line may start inside quotes. Only the first line is sure to belong to the first piece.
        return TextCompression.ofFile(file) == TextCompression.NONE
                && kind != StoredAs.CSV
                && kind != StoredAs.TSV
                && headerLines() <= 1;
    }

    /** Refuses, by its name, a format or a property under which Spark would not give Tarn's rows. */
    public void checkReadable(StoredAs kind) {
        if (kind == StoredAs.PARQUET) {
            refuseIf(ParquetFormat.of(properties).options().byPosition(), "the property parquet.column.index.access");
            return;
        }
        refuseIf(kind == StoredAs.REGEX, "RegexSerDe");
        refuseIf(kind == StoredAs.CLOUDTRAIL, "the CloudTrail format");
        Framing framing = Framing.of(properties);
        refuseIf(framing.footerLines() > 0, "the property skip.footer.line.count");
        refuseIf(!framing.charset().equals(UTF_8), "a serialization.encoding other than UTF-8");
        refuseIf(
                kind == StoredAs.HIVE_TEXT && HiveDialect.of(properties).escape() != Dialect.NONE,
                "ESCAPED BY (escape.delim)");
        refuseIf(
                kind == StoredAs.OPEN_CSV
                        && new OpenCsvFormat(properties).dialect().quote() == Dialect.NONE,
                "an empty quoteChar");
        refuseIf(
                kind == StoredAs.JSON && flag(JsonSerde.IGNORE_MALFORMED),
                "the property " + JsonSerde.IGNORE_MALFORMED + " without a JSON SerDe");
        boolean json = kind == StoredAs.JSON || kind == StoredAs.HIVE_JSON || kind == StoredAs.OPENX_JSON;
        for (Column column : wantedColumns()) {
            refuseIf(!json && column.type().isNested(), "the nested column " + column.name() + " in delimited text");
            refuseIf(hasTypedKeys(column.type()), "a JSON map whose keys are not strings, in " + column.name());
        }
    }

    List<Column> wantedColumns() {
        return SparkTypes.toTarn(wanted).children();
    }

    int headerLines() {
        return Framing.of(properties).headerLines();
    }

    boolean flag(String property) {
        return TextProperties.flag(properties, property, false);
    }

    private void refuseIf(boolean applies, String feature) {
        if (applies) {
            throw new TarnException(
                    ErrorCode.NOT_SUPPORTED,
                    "Table '" + table + "' uses " + feature + ", which Spark does not read as Tarn does; query it in"
                            + " Tarn, or have Tarn copy it to a Parquet table");
        }
    }

    private static boolean hasTypedKeys(Type type) {
        return (type.kind() == Kind.MAP && type.itemType(0).kind() != Kind.VARCHAR)
                || type.children().stream().anyMatch(child -> hasTypedKeys(child.type()));
    }
}
