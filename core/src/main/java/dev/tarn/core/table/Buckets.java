package dev.tarn.core.table;

import java.util.List;

/** {@code CLUSTERED BY (columns) [SORTED BY (...)] INTO count BUCKETS}. It is kept, and affects no read or write. */
public record Buckets(List<String> columns, List<SortColumn> sortedBy, int count) {
    public record SortColumn(String name, boolean descending) {}
}
