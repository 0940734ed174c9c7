package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Buffer;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import dev.tarn.storage.parquet.encoding.ByteSource;
import dev.tarn.storage.parquet.encoding.HybridDecoder;
import dev.tarn.storage.parquet.encoding.Picks;
import dev.tarn.storage.parquet.encoding.PlainTranscoder;
import dev.tarn.storage.parquet.metadata.Chunk;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import dev.tarn.storage.parquet.read.PageReader.DataPage;
import java.util.Arrays;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Decodes selected rows of one chunk, forwards. It opens only the pages that hold them. */
final class ChunkReader {
    /** The memory that the chunks of a column use in turn. */
    static final class Buffers {
        private final Buffer window;
        private final Buffer page;
        private final PlainTranscoder transcoder;
        private final Levels levels;
        private final ChunkDictionary dictionary;
        private final ValueReader output;
        private int[] ids = new int[0];

        Buffers(Type type, Arena arena) {
            window = arena.newBuffer();
            page = arena.newBuffer();
            transcoder = new PlainTranscoder(arena);
            levels = new Levels(arena.newBuffer());
            dictionary = new ChunkDictionary(type, arena);
            output = new ValueReader(type, arena);
        }
    }

    private final Binding binding;
    private final Chunk chunk;
    private final long rowCount;
    private final Buffers buffers;
    private final PageReader pages;
    private long pageStart;
    private long pageEnd;
    private boolean pageHasNulls;
    private boolean pageIsEncoded;
    private @Nullable HybridDecoder pageIds;
    private @Nullable PlainValues pageValues;

    ChunkReader(ParquetFile file, Chunk chunk, long rowCount, Binding binding, Buffers buffers) {
        this.binding = binding;
        this.chunk = chunk;
        this.rowCount = rowCount;
        this.buffers = buffers;
        this.pages = new PageReader(new ChunkBytes(file, chunk, buffers.window), chunk.codec());
        buffers.dictionary.clear();
    }

    /** The selected rows of the batch that starts at {@code firstRow}: as ids, if all their pages are of ids. */
    Vector read(long firstRow, Selection selection) {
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
                openPageOf(firstRow + rows[done]);
            }
            int end = firstBeyondPage(rows, done, count, firstRow);
            Picks picks = new Picks(rows, done, end - done, (int) (firstRow - pageStart));
            if (pageIsEncoded) {
                readIds(picks, done, count);
                if (flat != null) {
                    lookUp(done, end, flat);
                }
            } else {
                if (flat == null) {
                    flat = buffers.output.reset(count);
                    lookUp(0, done, flat);
                }
                readValues(picks, done);
            }
            done = end;
        }
        return flat != null ? flat : new DictionaryVector(buffers.dictionary.get(), buffers.ids);
    }

    private int firstBeyondPage(int[] rows, int from, int count, long firstRow) {
        if (firstRow + rows[count - 1] < pageEnd) {
            return count;
        }
        int found = Arrays.binarySearch(rows, from, count, (int) (pageEnd - firstRow));
        return found >= 0 ? found : -found - 1;
    }

    private void readIds(Picks rows, int offset, int batchRows) {
        if (buffers.ids.length < batchRows) {
            buffers.ids = new int[Math.min(2 * batchRows, Batch.CAPACITY)];
        }
        Picks values = pageHasNulls ? buffers.levels.valuesOf(rows) : rows;
        if (values.count() > 0) {
            requireNonNull(pageIds).read(values, buffers.ids, offset);
            buffers.dictionary.checkIds(buffers.ids, offset, values.count());
        }
        if (pageHasNulls) {
            buffers.levels.spread(buffers.ids, offset, buffers.dictionary.nullId());
        }
    }

    private void readValues(Picks rows, int offset) {
        Picks values = pageHasNulls ? buffers.levels.valuesOf(rows) : rows;
        if (values.count() > 0) {
            buffers.output.read(requireNonNull(pageValues), values, binding.conversion(), offset);
        }
        if (pageHasNulls) {
            buffers.levels.spread(buffers.output.vector(), offset);
        }
    }

    /** Turns ids into values, for a batch in which the writer gave its dictionary up. */
    private void lookUp(int from, int to, FlatVector flat) {
        if (from < to) {
            int[] ids = Arrays.copyOfRange(buffers.ids, from, to);
            Vectors.gather(buffers.dictionary.get().values(), ids, ids.length, flat, from);
        }
    }

    private void openPageOf(long row) {
        while (row >= pageEnd) {
            PageHeader header = pages.next();
            if (header.type == PageType.DICTIONARY_PAGE) {
                check(header.isSetDictionary_page_header(), "a dictionary page is not described");
                buffers.dictionary.load(pages, header.dictionary_page_header, binding);
                if (chunk.statistics().mayHaveNulls()) {
                    buffers.dictionary.nullId();
                }
            }
            int pageRows = pages.rowCount();
            check(pageRows >= 0 && pageRows <= rowCount - pageEnd, "a column chunk has more rows than its row group");
            pageStart = pageEnd;
            pageEnd += pageRows;
        }
        Leaf leaf = binding.leaf();
        int pageRows = (int) (pageEnd - pageStart);
        DataPage page = pages.readData(leaf.optional(), buffers.page);
        int valueCount =
                leaf.optional() ? buffers.levels.open(page.levels(), page.levelEncoding(), pageRows) : pageRows;
        pageHasNulls = valueCount < pageRows;
        if (valueCount == 0) {
            pageIsEncoded = buffers.dictionary.isLoaded();
            return;
        }
        ByteSource values = page.values();
        pageIsEncoded = page.encoding() == Encoding.RLE_DICTIONARY || page.encoding() == Encoding.PLAIN_DICTIONARY;
        if (pageIsEncoded) {
            check(buffers.dictionary.isLoaded(), "a page refers to a dictionary that is missing");
            pageIds = new HybridDecoder(values, values.readByte(), valueCount);
        } else {
            values =
                    buffers.transcoder.toPlain(values, page.encoding(), valueCount, leaf.physical(), leaf.valueBytes());
            pageValues = new PlainValues(values, valueCount, leaf.physical(), leaf.valueBytes());
        }
    }
}
