package dev.tarn.junit;

import dev.tarn.core.ScanStatistics;
import dev.tarn.core.type.Column;
import dev.tarn.engine.JavaValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * All that a statement gave, and what it read to give it.
 *
 * @param rows as {@link JavaValues}
 */
public record Answer(
        List<Column> columns, List<List<@Nullable Object>> rows, List<ScanStatistics> scans, List<String> warnings) {

    /** One column's values, row by row. */
    public List<@Nullable Object> column(String name) {
        int index = Column.indexOf(columns, name);
        if (index < 0) {
            throw new AssertionError("The answer has no column '" + name + "'; it has " + Column.names(columns));
        }
        List<@Nullable Object> values = new ArrayList<>();
        rows.forEach(row -> values.add(row.get(index)));
        return values;
    }

    /** The value of an answer of one row and one column. */
    public @Nullable Object value() {
        if (rows.size() != 1 || columns.size() != 1) {
            throw new AssertionError("The answer is not one value: " + rows);
        }
        return rows.get(0).get(0);
    }

    /** The partitions from which a file was read, as {@code k=v/k=v}. Each scan's come in the order of their values. */
    public List<String> partitions() {
        return partitionsOf(scans);
    }

    /** The same for one table, named as EXPLAIN names it. It fails if the table was not scanned. */
    public List<String> partitions(String table) {
        List<ScanStatistics> matching = scans.stream()
                .filter(scan -> scan.table().equalsIgnoreCase(table))
                .toList();
        if (matching.isEmpty()) {
            throw new AssertionError("No table '" + table + "' was scanned, only "
                    + scans.stream().map(ScanStatistics::table).toList());
        }
        return partitionsOf(matching);
    }

    private static List<String> partitionsOf(List<ScanStatistics> scans) {
        return scans.stream()
                .flatMap(scan -> scan.partitions().stream())
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }
}
