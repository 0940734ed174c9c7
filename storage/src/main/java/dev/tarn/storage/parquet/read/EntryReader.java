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
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Reads the entries of the selected rows from one leaf of a nested column. An entry is a pair of levels, and has a
 * value if it is fully defined. A row may go on over any number of pages.
 */
final class EntryReader {
    /** Levels are decoded this many at a time, so that memory follows the selected rows and not the page. */
    private static final int BLOCK = Batch.CAPACITY;

    /** Selected rows that are no further apart than this are read in one pass. */
    private static final int SHORT_GAP = 8;

    private enum Wanted {
        NONE,
        MARKED,
        ALL
    }

    private final ChunkPages.Buffers buffers;
    private final ValueReader output;
    private final Entries entries;
    private final Entries block;
    private final IntList picks;
    private final IntList ids;

    /** For each row of a pass, counted from 1, whether it is selected. */
    private final IntList marks;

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
    private int currentMark;
    private int pickCount;
    private int valueCount;

    /** Whether all values of this batch so far are held as ids. */
    private boolean encoded;

    /** The values from this one on may point into the current page. */
    private int firstBorrowed;

    EntryReader(Type type, Arena arena) {
        this.buffers = new ChunkPages.Buffers(type, arena);
        this.output = new ValueReader(type, arena);
        this.entries = new Entries(arena);
        this.block = new Entries(arena);
        this.picks = new IntList(arena);
        this.ids = new IntList(arena);
        this.marks = new IntList(arena);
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

    /** Null unless the values of the last {@link #read} are given as {@link #ids}. */
    @Nullable
    ChunkDictionary dictionary() {
        return encoded && valueCount > 0 ? requireNonNull(chunk).dictionary() : null;
    }

    int[] ids() {
        return ids.array();
    }

    /** The values of the fully defined entries, without gaps, unless there is a {@link #dictionary}. */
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
        entries.resize(0);
        output.reset(0);
        valueCount = 0;
        firstBorrowed = 0;
        encoded = true;
        int[] rows = selection.rows();
        int count = selection.count();
        for (int from = 0; from < count; ) {
            int to = rows[count - 1] - rows[from] == count - 1 - from ? count : from + 1;
            while (to < count && rows[to] - rows[to - 1] <= SHORT_GAP) {
                to++;
            }
            int span = rows[to - 1] - rows[from] + 1;
            skipTo(chunk, firstRow + rows[from]);
            pass(chunk, span, span == to - from ? Wanted.ALL : mark(rows, from, to, span));
            from = to;
        }
        readPicks(chunk);
    }

    private Wanted mark(int[] rows, int from, int to, int span) {
        int[] marked = marks.reserve(span + 1);
        Arrays.fill(marked, 1, span + 1, 0);
        // Entries that belong to no row are kept, for the assembler to refuse.
        marked[0] = 1;
        for (int i = from; i < to; i++) {
            marked[rows[i] - rows[from] + 1] = 1;
        }
        currentMark = 0;
        return Wanted.MARKED;
    }

    private void skipTo(ChunkPages pages, long row) {
        if (pages.hasShortcut(row, nextRow)) {
            keepValues(pages);
            leavePage();
            nextRow = pages.skipToPageOf(row);
        }
        if (row > nextRow) {
            pass(pages, row - nextRow, Wanted.NONE);
        }
    }

    /** Passes over that many rows, up to the entry that begins the next. */
    private void pass(ChunkPages pages, long rowCount, Wanted wanted) {
        nextRow += rowCount;
        long unbegun = rowCount;
        while (nextEntry < block.count() || nextBlock(pages)) {
            int from = nextEntry;
            int to = from;
            if (leaf().repetition() == 0) {
                to += (int) Math.min(unbegun, block.count() - from);
                unbegun -= to - from;
            } else {
                // So many entries cannot begin too many rows, and are counted without a test for each.
                while (unbegun > 0 && to < block.count()) {
                    int end = to + (int) Math.min(unbegun, block.count() - to);
                    unbegun -= block.countRows(to, end);
                    to = end;
                }
                while (to < block.count() && block.repetitions()[to] > 0) {
                    to++;
                }
            }
            if (wanted == Wanted.MARKED) {
                takeMarked(from, to);
            } else {
                take(from, to, wanted == Wanted.ALL);
            }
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

    /** Every entry is written and only some are kept, so that there is no branch to mispredict. */
    private void takeMarked(int from, int to) {
        int[] repetitions = block.repetitions();
        int[] definitions = block.definitions();
        int[] marked = marks.array();
        int[] picked = picks.reserve(pickCount + to - from);
        int kept = entries.count();
        entries.resize(kept + to - from);
        int[] keptRepetitions = entries.repetitions();
        int[] keptDefinitions = entries.definitions();
        int mark = currentMark;
        int value = nextValue;
        int pick = pickCount;
        for (int entry = from; entry < to; entry++) {
            int repetition = repetitions[entry];
            int definition = definitions[entry];
            mark += (repetition - 1) >>> 31;
            int isKept = marked[mark];
            int hasValue = (definedAt - 1 - definition) >>> 31;
            keptRepetitions[kept] = repetition;
            keptDefinitions[kept] = definition;
            kept += isKept;
            picked[pick] = value;
            pick += isKept & hasValue;
            value += hasValue;
        }
        entries.resize(kept);
        currentMark = mark;
        nextValue = value;
        pickCount = pick;
        nextEntry = to;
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
        block.resize(0);
        nextEntry = 0;
        nextValue = 0;
        pageEntries = 0;
        decodedEntries = 0;
    }

    /** Makes the values so far outlive the current page. */
    private void keepValues(ChunkPages pages) {
        readPicks(pages);
        if (!encoded && !pages.isEncoded()) {
            Vectors.ownStrings(values(), firstBorrowed, valueCount - firstBorrowed);
        }
        firstBorrowed = valueCount;
    }

    private void readPicks(ChunkPages pages) {
        if (binding != null && pickCount > 0) {
            Picks picked = new Picks(picks.array(), 0, pickCount, 0);
            if (!pages.isEncoded()) {
                values().grow(valueCount + pickCount);
                lookUp(pages, encoded ? valueCount : 0, 0);
                encoded = false;
                pages.readValues(picked, output, valueCount);
            } else if (encoded) {
                pages.readIds(picked, ids.reserve(valueCount + pickCount), valueCount);
            } else {
                values().grow(valueCount + pickCount);
                pages.readIds(picked, ids.reserve(pickCount), 0);
                lookUp(pages, pickCount, valueCount);
            }
        }
        valueCount += pickCount;
        pickCount = 0;
    }

    /** Turns the first ids into values, for a batch in which the writer gave its dictionary up. */
    private void lookUp(ChunkPages pages, int count, int offset) {
        if (count > 0) {
            Vectors.gather(pages.dictionary().get().values(), ids(), count, values(), offset);
        }
    }
}
