package dev.tarn.spark.read;

import dev.tarn.storage.table.StoredAs;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.execution.datasources.PartitionedFile;
import org.jspecify.annotations.Nullable;

/** The rows of a piece of text in any format, each followed by the file's constants. */
final class TextRows implements Rows<InternalRow> {
    private final Rows<InternalRow> records;
    private final Scalars scalars;
    private final JoinedRow row;

    private TextRows(Rows<InternalRow> records, Scalars scalars, InternalRow constants) {
        this.records = records;
        this.scalars = scalars;
        this.row = new JoinedRow().withRight(constants);
    }

    static TextRows open(Reading reading, StoredAs kind, PartitionedFile file, Configuration hadoop) {
        // Neither this nor a format takes anything that must be given back before the first row is asked for.
        Scalars scalars = new Scalars();
        Lines lines = new Lines(file, hadoop, reading.headerLines());
        Rows<InternalRow> records = switch (kind) {
            case CSV -> new CsvRows(reading, ',', file, hadoop, scalars);
            case TSV -> new CsvRows(reading, '\t', file, hadoop, scalars);
            case OPEN_CSV -> new OpenCsvRows(reading, lines, scalars);
            case HIVE_TEXT -> new HiveTextRows(reading, lines, scalars);
            case JSON, HIVE_JSON, OPENX_JSON -> new JsonRows(reading, kind == StoredAs.OPENX_JSON, lines, scalars);
            case PARQUET, REGEX, CLOUDTRAIL -> throw new IllegalArgumentException(kind.name());
        };
        return new TextRows(records, scalars, file.partitionValues());
    }

    @Override
    public @Nullable InternalRow next() throws IOException {
        InternalRow record = records.next();
        return record == null ? null : row.withLeft(record);
    }

    @Override
    public void close() throws IOException {
        try (scalars) {
            records.close();
        }
    }
}
