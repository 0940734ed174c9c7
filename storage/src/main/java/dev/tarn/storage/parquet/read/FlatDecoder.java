package dev.tarn.storage.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.encoding.Picks;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.Node;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import dev.tarn.storage.parquet.read.PageReader.DataPage;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes a flat column, or a flat field that lies in no array or map. It opens only pages with a selected row. */
final class FlatDecoder implements Decoder {
    private final Column column;
    private final ChunkPages.Buffers buffers;
    private final Levels levels;
    private final ValueReader output;
    private final Arena arena;
    private int[] ids = new int[0];
    private @Nullable ConstantVector nulls;

    private @Nullable Binding binding;
    private @Nullable RowGroupFile group;
    private @Nullable ChunkPages chunk;
    private long pageStart;
    private long pageEnd;
    private boolean pageHasNulls;

    FlatDecoder(Column column, Arena arena) {
        this.column = column;
        this.buffers = new ChunkPages.Buffers(column.type(), arena);
        this.levels = new Levels(arena.newBuffer());
        this.output = new ValueReader(column.type(), arena);
        this.arena = arena;
    }

    @Override
    public boolean bind(@Nullable Node node, ParquetFile file) {
        binding = Binding.of(column, node, file);
        return binding != null;
    }

    /** Null if the column is NULL throughout the file. */
    @Nullable
    Binding binding() {
        return binding;
    }

    @Override
    public List<Leaf> leaves() {
        return binding == null ? List.of() : List.of(binding.leaf());
    }

    @Override
    public void begin(RowGroupFile next) {
        group = next;
        chunk = null;
        pageEnd = 0;
    }

    @Override
    public Vector read(long firstRow, Selection selection) {
        if (binding == null) {
            if (nulls == null) {
                nulls = ConstantVector.of(column.type(), null, arena);
            }
            return nulls;
        }
        if (chunk == null) {
            chunk = new ChunkPages(requireNonNull(group), binding.leaf(), binding, buffers);
        }
        return read(chunk, firstRow, selection);
    }

    /** Gives ids if all pages of the selected rows hold ids. */
    private Vector read(ChunkPages pages, long firstRow, Selection selection) {
        int[] rows = selection.rows();
        int count = selection.count();
        @Nullable FlatVector flat = null;
        int borrowedFrom = 0;
        for (int done = 0; done < count; ) {
            if (firstRow + rows[done] >= pageEnd) {
                if (flat != null) {
                    Vectors.ownStrings(flat, borrowedFrom, done - borrowedFrom);
                    borrowedFrom = done;
                }
                openPageOf(pages, firstRow + rows[done]);
            }
            int end = firstBeyondPage(rows, done, count, firstRow);
            Picks picks = new Picks(rows, done, end - done, (int) (firstRow - pageStart));
            Picks values = pageHasNulls ? levels.valuesOf(picks) : picks;
            if (pages.isEncoded()) {
                readIds(pages, values, done, count);
                if (flat != null) {
                    lookUp(pages, done, end, flat);
                }
            } else {
                if (flat == null) {
                    flat = output.reset(count);
                    lookUp(pages, 0, done, flat);
                }
                pages.readValues(values, output, done);
                if (pageHasNulls) {
                    levels.spread(flat, done);
                }
            }
            done = end;
        }
        return flat != null ? flat : new DictionaryVector(pages.dictionary().get(), ids);
    }

    private int firstBeyondPage(int[] rows, int from, int count, long firstRow) {
        if (firstRow + rows[count - 1] < pageEnd) {
            return count;
        }
        int found = Arrays.binarySearch(rows, from, count, (int) (pageEnd - firstRow));
        return found >= 0 ? found : -found - 1;
    }

    private void readIds(ChunkPages pages, Picks values, int offset, int batchRows) {
        if (ids.length < batchRows) {
            ids = new int[Math.min(2 * batchRows, Batch.CAPACITY)];
        }
        pages.readIds(values, ids, offset);
        if (pageHasNulls) {
            levels.spread(ids, offset, pages.dictionary().nullId());
        }
    }

    /** Turns ids into values, for a batch in which the writer gave its dictionary up. */
    private void lookUp(ChunkPages pages, int from, int to, FlatVector flat) {
        if (from < to) {
            Vectors.gather(pages.dictionary().get().values(), Arrays.copyOfRange(ids, from, to), to - from, flat, from);
        }
    }

    private void openPageOf(ChunkPages pages, long row) {
        if (pages.hasShortcut(row, pageEnd)) {
            pageEnd = pages.skipToPageOf(row);
        }
        while (row >= pageEnd) {
            pageStart = pageEnd;
            pageEnd += pages.next();
        }
        pages.checkRows(pageStart, pageEnd);
        Leaf leaf = requireNonNull(binding).leaf();
        if (pages.dictionary().isLoaded()
                && requireNonNull(group).chunk(leaf).statistics().mayHaveNulls()) {
            // Adding NULL before it is met keeps the dictionary one instance.
            pages.dictionary().nullId();
        }
        int pageRows = (int) (pageEnd - pageStart);
        DataPage page = pages.read();
        HybridDecoder definitions = page.definitions();
        int valueCount = definitions == null ? pageRows : levels.open(definitions, leaf.definedAt(), pageRows);
        pageHasNulls = valueCount < pageRows;
        pages.openValues(page, valueCount);
    }
}
