package dev.tarn.execution.scan;

import dev.tarn.core.Warnings;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.EnoughRows;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.plan.Table;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.ColumnLoader;
import dev.tarn.storage.format.FormatScan;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.Split;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.format.SplitReader;
import dev.tarn.storage.parquet.ParquetFormat;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.function.IntFunction;

/** The first batch of a file, and the bounds that its statistics give, for some of the columns. */
final class FileSample implements SplitOutput {
    private final BitSet wanted;
    private final List<Column> columns;
    private final Arena arena;
    private final Deque<Split> forks = new ArrayDeque<>();
    private final Domain[] bounds;
    private Batch rows = new Batch(0);

    private FileSample(Table table, BitSet wanted, Arena arena) {
        this.wanted = wanted;
        this.columns = table.dataColumns();
        this.arena = arena;
        this.bounds = new Domain[columns.size()];
        Arrays.fill(bounds, Domain.NONE);
    }

    /** The rows come from the first file. The bounds are those of its first row group and the last file's last. */
    static FileSample of(Table table, Entry first, Entry last, BitSet wanted, QueryContext context, Arena arena) {
        FileSample sample = new FileSample(table, wanted, arena);
        ScanRequest request = new ScanRequest(
                context.files(), table.dataColumns(), wanted, Batch.CAPACITY, context.zone(), new Warnings(), arena);
        try (FormatScan scan = table.format().newScan(request)) {
            SplitReader reader = scan.newReader(arena);
            sample.read(reader, new Split.WholeFile(first));
            if (sample.rows.rowCount() == 0 && !sample.forks.isEmpty()) {
                sample.read(reader, sample.forks.remove());
            }
            if (table.format() instanceof ParquetFormat) {
                if (!last.equals(first)) {
                    sample.forks.clear();
                    sample.read(reader, new Split.WholeFile(last));
                }
                if (!sample.forks.isEmpty()) {
                    sample.read(reader, sample.forks.getLast());
                }
            }
        }
        return sample;
    }

    /** It has a place for each data column, and the wanted ones are filled. */
    Batch rows() {
        return rows;
    }

    /** No ranges if they are not known. */
    Domain bounds(int column) {
        return bounds[column];
    }

    @Override
    public void fork(Split later) {
        forks.add(later);
    }

    @Override
    public boolean wants(IntFunction<Domain> statistics) {
        wanted.stream()
                .forEach(column -> bounds[column] = Domain.union(List.of(bounds[column], statistics.apply(column))));
        return rows.rowCount() == 0;
    }

    @Override
    public void emit(int rowCount, ColumnLoader loader) {
        if (rowCount == 0) {
            return;
        }
        Vector[] copies = new Vector[columns.size()];
        wanted.stream().forEach(column -> {
            Batch lent = new Batch(rowCount, loader.load(column, new Selection().selectAll(rowCount)));
            copies[column] = RowStore.copyOf(lent, arena).column(0);
        });
        rows = new Batch(rowCount, copies);
        throw new EnoughRows();
    }

    private void read(SplitReader reader, Split split) {
        try {
            reader.read(split, this);
        } catch (EnoughRows expected) {
            // That is how emit stops a reader.
        }
    }
}
