package dev.tarn.execution.plan;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.projection.PartitionSource;
import dev.tarn.storage.format.FileFormat;
import java.util.ArrayList;
import java.util.List;

/** What a scan reads: a declared table, or the files of a {@code read_*} call. */
public record Table(String name, List<Column> dataColumns, PartitionSource partitions, FileFormat format) {
    public static final Column PATH = new Column("$path", Type.VARCHAR);

    /** The data columns, then the partition columns, then the hidden {@link #PATH}. */
    public List<Column> columns() {
        List<Column> columns = new ArrayList<>(dataColumns);
        columns.addAll(partitions.columns());
        columns.add(PATH);
        return columns;
    }
}
