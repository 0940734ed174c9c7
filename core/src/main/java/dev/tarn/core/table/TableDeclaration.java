package dev.tarn.core.table;

import dev.tarn.core.type.Column;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that {@code CREATE TABLE} says, but for the name and the location. Maps keep the order that was written. */
public record TableDeclaration(
        List<DeclaredColumn> columns,
        List<DeclaredColumn> keys,
        @Nullable String comment,
        @Nullable Buckets buckets,
        StorageFormat format,
        Map<String, String> properties) {

    public List<Column> dataColumns() {
        return DeclaredColumn.columns(columns);
    }

    public List<Column> partitionColumns() {
        return DeclaredColumn.columns(keys);
    }

    /** In the order of {@code SELECT *}. */
    public List<DeclaredColumn> allColumns() {
        return Stream.concat(columns.stream(), keys.stream()).toList();
    }

    public TableDeclaration withColumns(List<DeclaredColumn> changed) {
        return new TableDeclaration(changed, keys, comment, buckets, format, properties);
    }

    public TableDeclaration withProperties(Map<String, String> changed) {
        return new TableDeclaration(columns, keys, comment, buckets, format, changed);
    }

    public TableDeclaration withSerdeProperties(Map<String, String> changed) {
        StorageFormat storage = new StorageFormat(
                format.serde(),
                changed,
                format.storedAs(),
                format.inputFormat(),
                format.outputFormat(),
                format.storageHandler());
        return new TableDeclaration(columns, keys, comment, buckets, storage, properties);
    }
}
