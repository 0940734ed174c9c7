package dev.tarn.storage.parquet.read;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.projection.Entry;
import dev.tarn.storage.format.ColumnLoader;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.format.Split;
import dev.tarn.storage.format.SplitOutput;
import dev.tarn.storage.format.SplitReader;
import dev.tarn.storage.parquet.metadata.Footer;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One worker's reader. Each split opens its file for itself, and only if a value is loaded from it. */
public final class ParquetReader implements SplitReader {
    /** Smaller row groups share a split. */
    private static final long SPLIT_ROWS = 1 << 15;

    private record RowGroups(Entry file, Footer footer, int from, int to) implements Split {}

    private final ScanRequest request;
    private final Buffer fileBuffer;
    private final @Nullable ColumnReader[] columns;

    public ParquetReader(ScanRequest request, Arena arena) {
        this.request = request;
        this.fileBuffer = arena.newBuffer();
        this.columns = new ColumnReader[request.columns().size()];
        request.needed().stream()
                .forEach(column ->
                        columns[column] = new ColumnReader(request.columns().get(column), arena));
    }

    @Override
    public void read(Split split, SplitOutput output) {
        RowGroups forked = split instanceof RowGroups groups ? groups : null;
        Footer known = forked == null ? null : forked.footer;
        try (ParquetFile file = new ParquetFile(request.files(), split.file(), known, fileBuffer)) {
            int from = forked == null ? 0 : forked.from;
            int to = forked == null ? forkRest(file, split.file(), output) : forked.to;
            for (int rowGroup = from; rowGroup < to; rowGroup++) {
                new RowGroupLoader(file, rowGroup).emitTo(output);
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

    private final class RowGroupLoader implements ColumnLoader {
        private final ParquetFile file;
        private final int rowGroup;
        private long firstRow;

        RowGroupLoader(ParquetFile file, int rowGroup) {
            this.file = file;
            this.rowGroup = rowGroup;
        }

        void emitTo(SplitOutput output) {
            for (ColumnReader column : columns) {
                if (column != null) {
                    column.begin(file);
                }
            }
            if (output.wants(this::bounds)) {
                long rowCount = file.footer().rowCount(rowGroup);
                while (firstRow < rowCount) {
                    int batchRows = (int) Math.min(request.batchRows(), rowCount - firstRow);
                    output.emit(batchRows, this);
                    firstRow += batchRows;
                }
            }
        }

        @Override
        public Vector load(int column, Selection selection) {
            return Objects.requireNonNull(columns[column]).read(file, rowGroup, firstRow, selection);
        }

        private Domain bounds(int column) {
            ColumnReader reader = columns[column];
            return reader == null ? Domain.ALL : reader.bounds(file, rowGroup);
        }
    }
}
