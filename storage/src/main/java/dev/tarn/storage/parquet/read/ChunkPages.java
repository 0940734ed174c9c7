package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Location;
import dev.tarn.storage.parquet.codec.Decompressor;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.encoding.Picks;
import dev.tarn.storage.parquet.encoding.PlainTranscoder;
import dev.tarn.storage.parquet.metadata.Chunk;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.PageIndex;
import dev.tarn.storage.parquet.read.PageReader.DataPage;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** The data pages of a chunk, forwards, and their values in the declared type. Its user deals with the levels. */
final class ChunkPages {
    /** The memory that the chunks of a leaf use in turn. */
    static final class Buffers {
        private final Buffer window;
        private final PageReader.PageBuffers page;
        private final PlainTranscoder transcoder;
        private final ChunkDictionary dictionary;

        Buffers(Type type, Arena arena) {
            window = arena.newBuffer();
            page = new PageReader.PageBuffers(arena);
            transcoder = new PlainTranscoder(arena);
            dictionary = new ChunkDictionary(type, arena);
        }
    }

    private final Location location;
    private final Leaf leaf;
    private final @Nullable Binding binding;
    private final Chunk chunk;
    private final @Nullable PageIndex shortcuts;
    private final Buffers buffers;
    private final PageReader pages;

    /** After a shortcut, this is only an upper bound. */
    private long entriesLeft;

    private boolean tookShortcut;
    private boolean encoded;
    private @Nullable HybridDecoder ids;
    private @Nullable PlainValues values;

    /** @param binding null if only the levels are wanted */
    ChunkPages(RowGroupFile group, Leaf leaf, @Nullable Binding binding, Buffers buffers) {
        this.location = group.file().location();
        this.leaf = leaf;
        this.binding = binding;
        this.chunk = group.chunk(leaf);
        if (!Decompressor.supports(chunk.codec())) {
            throw TarnException.notSupported("the " + chunk.codec() + " compression of " + location
                    + "; rewrite the file with Snappy or Zstandard");
        }
        this.shortcuts = group.shortcuts(leaf);
        this.buffers = buffers;
        this.pages = new PageReader(new ChunkBytes(group.file(), chunk, buffers.window), chunk.codec());
        this.entriesLeft = chunk.entryCount();
        buffers.dictionary.clear();
    }

    boolean hasNext() {
        return entriesLeft > 0 && (!tookShortcut || pages.hasNext());
    }

    /** Moves to the next data page that has entries, without reading it, and returns their number. */
    int next() {
        while (true) {
            PageHeader header = pages.next();
            if (header.type == PageType.DICTIONARY_PAGE && binding != null) {
                loadDictionary(header, binding);
            }
            int entries = pages.entryCount();
            check(entries >= 0 && entries <= entriesLeft, "a column chunk has more values than its row group");
            if (entries > 0) {
                entriesLeft -= entries;
                return entries;
            }
        }
    }

    /** Whether an index gives the page of a later row, and that page begins after the row reached. */
    boolean hasShortcut(long row, long reached) {
        return shortcuts != null && shortcuts.firstRow(shortcuts.pageOf(row)) > reached;
    }

    /** Takes the shortcut, so that the row is on the next page, and returns that page's first row. */
    long skipToPageOf(long row) {
        PageIndex index = requireNonNull(shortcuts);
        int page = index.pageOf(row);
        if (entriesLeft == chunk.entryCount()) {
            // The dictionary lies before the first page.
            next();
        }
        pages.skipTo(index.start(page));
        tookShortcut = true;
        return index.firstRow(page);
    }

    /** Fails if a page of a leaf that is not repeated holds other rows than the index in use has said. */
    void checkRows(long first, long end) {
        if (shortcuts != null) {
            int page = shortcuts.pageOf(first);
            check(
                    shortcuts.firstRow(page) == first && shortcuts.firstRow(page + 1) == end,
                    "a page does not match its offset index");
        }
    }

    /** Reads the current page. The strings of the one before are then gone. */
    DataPage read() {
        return pages.readData(leaf, buffers.page);
    }

    /** Starts on the values of the page just read, whose levels have told their number. */
    void openValues(DataPage page, int count) {
        if (count == 0) {
            encoded = buffers.dictionary.isLoaded();
            return;
        }
        ByteSource bytes = page.values();
        encoded = page.encoding() == Encoding.RLE_DICTIONARY || page.encoding() == Encoding.PLAIN_DICTIONARY;
        if (encoded) {
            check(buffers.dictionary.isLoaded(), "a page refers to a dictionary that is missing");
            ids = new HybridDecoder(bytes, bytes.readByte(), count);
        } else {
            bytes = buffers.transcoder.toPlain(bytes, page.encoding(), count, leaf.physical(), leaf.valueBytes());
            values = new PlainValues(bytes, count, leaf);
        }
    }

    /** Whether the page holds ids of the dictionary. */
    boolean isEncoded() {
        return encoded;
    }

    ChunkDictionary dictionary() {
        return buffers.dictionary;
    }

    void readIds(Picks picks, int[] out, int offset) {
        if (picks.count() > 0) {
            requireNonNull(ids).read(picks, out, offset);
            buffers.dictionary.checkIds(out, offset, picks.count());
        }
    }

    void readValues(Picks picks, ValueReader out, int offset) {
        Binding bound = requireNonNull(binding);
        try {
            if (picks.count() > 0) {
                out.read(requireNonNull(values), picks, bound.conversion(), offset);
            }
        } catch (ArithmeticException e) {
            throw bound.valueDoesNotFit(location);
        }
    }

    private void loadDictionary(PageHeader header, Binding bound) {
        check(header.isSetDictionary_page_header(), "a dictionary page is not described");
        try {
            buffers.dictionary.load(pages, header.dictionary_page_header, bound);
        } catch (ArithmeticException e) {
            throw bound.valueDoesNotFit(location);
        }
    }
}
