package dev.tarn.core.table;

import dev.tarn.core.type.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A column as a table definition gives it.
 *
 * @param typeText the type as it was written, in Hive's lexicon. It keeps what {@link Type} does not, such as the length
 *     in {@code VARCHAR(10)} and the comments of a struct's fields
 */
public record DeclaredColumn(
        Column column, String typeText, @Nullable String comment) {
    public static DeclaredColumn of(Column column) {
        return new DeclaredColumn(column, HiveSql.type(column.type()), null);
    }

    public static List<DeclaredColumn> of(List<Column> columns) {
        return columns.stream().map(DeclaredColumn::of).toList();
    }

    public static List<Column> columns(List<DeclaredColumn> declared) {
        return declared.stream().map(DeclaredColumn::column).toList();
    }
}
