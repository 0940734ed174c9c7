package dev.tarn.storage.parquet;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Layout;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** The reference implementation as a peer: the rows of a file, as its record reader gives them. */
record ParquetJava(MessageType schema, List<Group> rows) {
    static ParquetFileReader open(Path file) throws IOException {
        return ParquetFileReader.open(
                new LocalInputFile(file),
                ParquetReadOptions.builder(new PlainParquetConfiguration())
                        .usePageChecksumVerification()
                        .build());
    }

    static ParquetJava read(Path file) throws IOException {
        try (ParquetFileReader reader = open(file)) {
            MessageType schema = reader.getFileMetaData().getSchema();
            List<Group> rows = new ArrayList<>();
            for (PageReadStore group = reader.readNextRowGroup(); group != null; group = reader.readNextRowGroup()) {
                RecordReader<Group> records = new ColumnIOFactory()
                        .getColumnIO(schema)
                        .getRecordReader(group, new GroupRecordConverter(schema));
                for (long row = 0; row < group.getRowCount(); row++) {
                    rows.add(records.read());
                }
            }
            return new ParquetJava(schema, rows);
        }
    }

    Path write(Path file, UnaryOperator<ExampleParquetWriter.Builder> options) throws IOException {
        try (ParquetWriter<Group> writer = options.apply(ExampleParquetWriter.builder(new LocalOutputFile(file))
                        .withConf(new PlainParquetConfiguration())
                        .withType(schema))
                .build()) {
            for (Group row : rows) {
                writer.write(row);
            }
        }
        return file;
    }

    Table toTable(List<Column> columns) {
        Table table = Table.empty(columns);
        for (Group row : rows) {
            for (int column = 0; column < columns.size(); column++) {
                table.values().get(column).add(value(row, column, columns.get(column)));
            }
        }
        return table;
    }

    private Object value(Group row, int field, Column column) {
        if (row.getFieldRepetitionCount(field) == 0) {
            return null;
        }
        return switch (schema.getType(field).asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> row.getBoolean(field, 0) ? 1L : 0L;
            case INT32 -> (long) row.getInteger(field, 0);
            case INT64 -> row.getLong(field, 0);
            case FLOAT -> (double) row.getFloat(field, 0);
            case DOUBLE -> row.getDouble(field, 0);
            default -> {
                byte[] bytes = row.getBinary(field, 0).getBytes();
                yield column.type().layout() == Layout.INT128 ? new BigInteger(bytes) : Bytes.wrap(bytes);
            }
        };
    }
}
