package dev.tarn.storage.parquet;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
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
import org.apache.parquet.schema.GroupType;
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
                table.values()
                        .get(column)
                        .add(field(row, column, columns.get(column).type()));
            }
        }
        return table;
    }

    private static Object field(Group group, int field, Type type) {
        int count = group.getFieldRepetitionCount(field);
        if (isRepeated(group.getType(), field)) {
            return IntStream.range(0, count)
                    .mapToObj(i -> occurrence(group, field, i, type.itemType(0)))
                    .toList();
        }
        return count == 0 ? null : occurrence(group, field, 0, type);
    }

    private static Object occurrence(Group group, int field, int index, Type type) {
        if (!type.isNested()) {
            return primitive(group, field, index, type);
        }
        Group value = group.getGroup(field, index);
        if (type.kind() == Kind.STRUCT) {
            return fields(value, type);
        }
        org.apache.parquet.schema.Type repeated = value.getType().getType(0);
        if (type.kind() == Kind.ARRAY
                && (repeated.isPrimitive()
                        || repeated.asGroupType().getFieldCount() > 1
                        || repeated.getName().matches("array|.*_tuple"))) {
            return field(value, 0, type);
        }
        return IntStream.range(0, value.getFieldRepetitionCount(0))
                .boxed()
                .flatMap(i -> fields(value.getGroup(0, i), type).stream())
                .toList();
    }

    private static List<Object> fields(Group group, Type type) {
        return IntStream.range(0, type.children().size())
                .mapToObj(i -> field(group, i, type.itemType(i)))
                .toList();
    }

    private static boolean isRepeated(GroupType group, int field) {
        return group.getType(field).isRepetition(org.apache.parquet.schema.Type.Repetition.REPEATED);
    }

    private static Object primitive(Group group, int field, int index, Type type) {
        return switch (group.getType().getType(field).asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> group.getBoolean(field, index) ? 1L : 0L;
            case INT32 -> (long) group.getInteger(field, index);
            case INT64 -> group.getLong(field, index);
            case FLOAT -> (double) group.getFloat(field, index);
            case DOUBLE -> group.getDouble(field, index);
            default -> {
                byte[] bytes = group.getBinary(field, index).getBytes();
                yield switch (type.layout()) {
                    case LONG -> new BigInteger(bytes).longValueExact();
                    case INT128 -> new BigInteger(bytes);
                    case DOUBLE ->
                        (double) Float.parseFloat(group.getType()
                                .getType(field)
                                .asPrimitiveType()
                                .stringifier()
                                .stringify(group.getBinary(field, index)));
                    case BYTES -> Bytes.wrap(bytes);
                };
            }
        };
    }
}
