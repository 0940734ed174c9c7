package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.IntList;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vectors;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.encoding.Picks;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.read.PageReader.DataPage;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of the selected rows from one leaf of a nested column. An entry is a pair of levels, and has a
 * value if it is fully defined. A row may go on over any number of pages.
 */
final class EntryReader {
    /** Levels are decoded this many at a time, so that memory follows the selected rows and not the page. */
    private static final int BLOCK = Batch.CAPACITY;

    private final ChunkPages.Buffers buffers;
    private final ValueReader output;
    private final Entries entries;
    private final Entries block;
    private final IntList picks;
    private final IntList ids;

    private @Nullable Leaf leaf;
    private @Nullable Binding binding;
    private @Nullable RowGroupFile group;
    private @Nullable ChunkPages chunk;
    private @Nullable DataPage page;
    private int definedAt;
    private long nextRow;
    private int pageEntries;
    private int decodedEntries;
    private boolean pageHasGaps;
    private int nextEntry;
    private int nextValue;
    private int pickCount;
    private int valueCount;

    /** The values from this one on may point into the current page. */
    private int firstBorrowed;

    EntryReader(Type type, Arena arena) {
        this.buffers = new ChunkPages.Buffers(type, arena);
        this.output = new ValueReader(type, arena);
        this.entries = new Entries(arena);
        this.block = new Entries(arena);
        this.picks = new IntList(arena);
        this.ids = new IntList(arena);
    }

    /** @param bound null if only the levels are wanted */
    void bind(Leaf stored, @Nullable Binding bound) {
        leaf = stored;
        binding = bound;
        definedAt = stored.definedAt();
    }

    Leaf leaf() {
        return requireNonNull(leaf);
    }

    void begin(RowGroupFile next) {
        group = next;
        chunk = null;
        nextRow = 0;
        leavePage();
    }

    /** Those of the last {@link #read}. */
    Entries entries() {
        return entries;
    }

    /** The values of the fully defined entries, without gaps. */
    FlatVector values() {
        return output.vector();
    }

    int valueCount() {
        return valueCount;
    }

    void read(long firstRow, Selection selection) {
        if (chunk == null) {
            chunk = new ChunkPages(requireNonNull(group), leaf(), binding, buffers);
        }
        entries.clear();
        output.reset(0);
        valueCount = 0;
        firstBorrowed = 0;
        int[] rows = selection.rows();
        int count = selection.count();
        for (int from = 0; from < count; ) {
            int to = rows[count - 1] - rows[from] == count - 1 - from ? count : from + 1;
            while (to < count && rows[to] == rows[to - 1] + 1) {
                to++;
            }
            skipTo(chunk, firstRow + rows[from]);
            pass(chunk, to - from, true);
            from = to;
        }
        readPicks(chunk);
    }

    private void skipTo(ChunkPages pages, long row) {
        if (pages.hasShortcut(row, nextRow)) {
            keepValues(pages);
            leavePage();
            nextRow = pages.skipToPageOf(row);
        }
        if (row > nextRow) {
            pass(pages, row - nextRow, false);
        }
    }

    /** Passes over that many rows, up to the entry that begins the next. */
    private void pass(ChunkPages pages, long rowCount, boolean selected) {
        nextRow += rowCount;
        long unbegun = rowCount;
        while (nextEntry < block.count() || nextBlock(pages)) {
            int from = nextEntry;
            int to = from;
            if (leaf().repetition() == 0) {
                to += (int) Math.min(unbegun, block.count() - from);
                unbegun -= to - from;
            } else {
                int[] repetitions = block.repetitions();
                for (int end = block.count(); to < end; to++) {
                    unbegun -= (repetitions[to] - 1) >>> 31;
                    if (unbegun < 0) {
                        break;
                    }
                }
            }
            take(from, to, selected);
            if (to < block.count()) {
                return;
            }
        }
        check(unbegun == 0, "a column chunk ends before its last row");
    }

    private void take(int from, int to, boolean selected) {
        int values = pageHasGaps ? block.countDefined(from, to, definedAt) : to - from;
        if (selected) {
            entries.append(block, from, to);
            int[] picked = picks.reserve(pickCount + values);
            for (int i = 0; i < values; i++) {
                picked[pickCount + i] = nextValue + i;
            }
            pickCount += values;
        }
        nextEntry = to;
        nextValue += values;
    }

    /** Returns false at the end of the chunk. */
    private boolean nextBlock(ChunkPages pages) {
        readPicks(pages);
        if (decodedEntries == pageEntries) {
            if (!pages.hasNext()) {
                return false;
            }
            keepValues(pages);
            openPage(pages);
        }
        int count = Math.min(BLOCK, pageEntries - decodedEntries);
        block.decode(requireNonNull(page), decodedEntries, count, leaf());
        decodedEntries += count;
        nextEntry = 0;
        return true;
    }

    private void openPage(ChunkPages pages) {
        leavePage();
        pageEntries = pages.next();
        page = pages.read();
        HybridDecoder definitions = page.definitions();
        int values = definitions == null ? pageEntries : definitions.copy().count(definedAt);
        pageHasGaps = values < pageEntries;
        if (binding != null) {
            pages.openValues(page, values);
        }
    }

    private void leavePage() {
        block.clear();
        nextEntry = 0;
        nextValue = 0;
        pageEntries = 0;
        decodedEntries = 0;
    }

    /** Makes the values so far outlive the current page. */
    private void keepValues(ChunkPages pages) {
        readPicks(pages);
        if (binding != null && !pages.isEncoded()) {
            Vectors.ownStrings(values(), firstBorrowed, valueCount - firstBorrowed);
        }
        firstBorrowed = valueCount;
    }

    private void readPicks(ChunkPages pages) {
        if (binding != null && pickCount > 0) {
            Picks picked = new Picks(picks.array(), 0, pickCount, 0);
            values().grow(valueCount + pickCount);
            if (pages.isEncoded()) {
                pages.readIds(picked, ids.reserve(pickCount), 0);
                Vectors.gather(pages.dictionary().get().values(), ids.array(), pickCount, values(), valueCount);
            } else {
                pages.readValues(picked, output, valueCount);
            }
        }
        valueCount += pickCount;
        pickCount = 0;
    }
}
