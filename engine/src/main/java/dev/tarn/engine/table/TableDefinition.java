package dev.tarn.engine.table;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.plan.Table;
import dev.tarn.projection.Location;
import dev.tarn.projection.PartitionLayout;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.WriteFormat;
import java.util.List;

/**
 * A declared table, which has been checked.
 *
 * @param managed whether the catalog chose the location, and deletes the files with the table
 */
public record TableDefinition(
        QualifiedName name,
        List<Column> dataColumns,
        Location location,
        boolean managed,
        PartitionLayout layout,
        FileFormat format)
        implements Relation {
    public List<Column> partitionColumns() {
        return layout.columns();
    }

    /** What a scan of this table reads. */
    public Table table() {
        return new Table(name.toString(), dataColumns, layout, format);
    }

    /** The format in which an INSERT writes, so that the table reads the rows back. */
    public WriteFormat writeFormat(QueryContext context) {
        throw TarnException.notSupported("writing to " + name);
    }
}
