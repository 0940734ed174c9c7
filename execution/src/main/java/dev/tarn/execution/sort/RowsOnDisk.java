package dev.tarn.execution.sort;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.execution.spill.RowReader;
import dev.tarn.execution.spill.RowRun;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** Sorted rows in a spill file, as pages that each reader loads when it needs them. */
final class RowsOnDisk implements SortedRows {
    private final List<Type> types;
    private final List<RowRun> pages;

    /** The first row of each page, and last the number of rows. */
    private final long[] firsts;

    RowsOnDisk(List<Type> types, List<RowRun> pages) {
        this.types = types;
        this.pages = pages;
        this.firsts = new long[pages.size() + 1];
        for (int page = 0; page < pages.size(); page++) {
            firsts[page + 1] = firsts[page] + pages.get(page).rowCount();
        }
    }

    @Override
    public long rowCount() {
        return firsts[pages.size()];
    }

    @Override
    public LongFunction<Page> newPager(Arena scratch) {
        RowReader reader = pages.get(0).newReader(scratch);
        List<FlatVector> copies =
                types.stream().map(type -> new FlatVector(type, scratch)).toList();
        return row -> {
            int found = Arrays.binarySearch(firsts, row);
            int page = found >= 0 ? found : -found - 2;
            int count = (int) (firsts[page + 1] - firsts[page]);
            return new Page(firsts[page], firsts[page + 1], read(reader.open(pages.get(page)), count, copies));
        };
    }

    /** Only a page of very long rows takes a reader several batches, which must then be copied. */
    private static List<FlatVector> read(RowReader reader, int count, List<FlatVector> copies) {
        Batch batch = Objects.requireNonNull(reader.next());
        if (batch.rowCount() == count) {
            return IntStream.range(0, copies.size())
                    .mapToObj(batch::column)
                    .map(Vector::values)
                    .toList();
        }
        copies.forEach(copy -> copy.reset(count));
        for (int done = 0; batch != null; done += batch.rowCount(), batch = reader.next()) {
            for (int column = 0; column < copies.size(); column++) {
                Vectors.append(batch.column(column), batch.rowCount(), copies.get(column), done);
            }
        }
        return copies;
    }
}
