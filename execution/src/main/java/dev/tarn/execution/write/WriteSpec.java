package dev.tarn.execution.write;

import dev.tarn.core.type.Column;
import dev.tarn.projection.Location;
import dev.tarn.storage.format.WriteFormat;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What to make of a query's rows.
 *
 * @param columns those of the rows
 * @param stored the columns that go into the files
 * @param keys the columns that choose a row's folder
 * @param folderOf the folder for a single value of each key; it throws to refuse them
 * @param fileBytes the size past which a partition continues in a new file
 * @param sorted whether the rows of each partition must keep their order; with no keys they always do
 * @param keepsEmptyFile whether a write with no keys and no rows still makes a file, which holds the columns' names
 */
public record WriteSpec(
        WriteFormat format,
        List<Column> columns,
        List<Integer> stored,
        List<Integer> keys,
        Function<List<@Nullable Object>, Location> folderOf,
        long fileBytes,
        boolean sorted,
        boolean keepsEmptyFile) {
    public static final long DEFAULT_FILE_BYTES = 100L << 20;

    public List<Column> storedColumns() {
        return stored.stream().map(columns::get).toList();
    }

    public List<Column> keyColumns() {
        return keys.stream().map(columns::get).toList();
    }
}
