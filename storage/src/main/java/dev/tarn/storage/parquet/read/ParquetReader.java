package dev.tarn.storage.parquet.read;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.FieldPath;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.Split;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.format.SplitReader;
import dev.tarn.storage.parquet.metadata.Footer;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One worker's reader. Each split opens its file for itself, and only if a value is loaded from it. */
public final class ParquetReader implements SplitReader {
    /** Smaller row groups share a split. */
    private static final long SPLIT_ROWS = 1 << 15;

    private record RowGroups(Entry file, Footer footer, int from, int to) implements Split {
        @Override
        public double shareOfParent() {
            return (double) (to - from) / footer.rowGroupCount();
        }
    }

    private final ScanRequest request;
    private final Buffer fileBuffer;
    private final Buffer indexBuffer;
    private final RowFinder finder;
    private final @Nullable ExtremeRows extremes;
    private final int[] needed;
    private final @Nullable ColumnReader[] columns;

    public ParquetReader(ScanRequest request, ReadOptions options, Arena arena) {
        this.extremes = options.extremes() ? new ExtremeRows(arena) : null;
        this.request = request;
        this.fileBuffer = arena.newBuffer();
        this.indexBuffer = arena.newBuffer();
        this.finder = new RowFinder(indexBuffer);
        this.needed = request.needed().stream().toArray();
        List<Column> declared = request.columns();
        this.columns = new ColumnReader[declared.size()];
        List<FieldPath> fields = options.fields();
        int firstField = declared.size() - fields.size();
        for (int column : needed) {
            FieldPath path = column < firstField ? new FieldPath(column, List.of()) : fields.get(column - firstField);
            columns[column] = new ColumnReader(
                    declared.get(column),
                    declared.get(path.column()),
                    options.byPosition() ? path.column() : -1,
                    path.names(),
                    options.mapKeys().get(column),
                    arena);
        }
    }

    @Override
    public void read(Split split, SplitOutput output) {
        RowGroups forked = split instanceof RowGroups groups ? groups : null;
        Footer known = forked == null ? null : forked.footer;
        try (ParquetFile file = new ParquetFile(request.files(), split.file(), known, fileBuffer)) {
            int from = forked == null ? 0 : forked.from;
            int to = forked == null ? forkRest(file, split.file(), output) : forked.to;
            for (int rowGroup = from; rowGroup < to; rowGroup++) {
                new RowGroupScan(new RowGroupFile(file, rowGroup, indexBuffer), columns, needed)
                        .emitTo(output, finder, extremes, request.batchRows());
            }
        }
    }

    /** Returns the number of row groups that stay with this split. */
    private static int forkRest(ParquetFile file, Entry entry, SplitOutput output) {
        Footer footer = file.footer();
        int kept = file.isSmall() ? footer.rowGroupCount() : endOfSplit(footer, 0);
        for (int from = kept; from < footer.rowGroupCount(); ) {
            int to = endOfSplit(footer, from);
            output.fork(new RowGroups(entry, footer, from, to));
            from = to;
        }
        return kept;
    }

    private static int endOfSplit(Footer footer, int from) {
        int to = from;
        for (long rows = 0; rows < SPLIT_ROWS && to < footer.rowGroupCount(); to++) {
            rows += footer.rowCount(to);
        }
        return to;
    }
}
