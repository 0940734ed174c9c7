package dev.tarn.storage.parquet.metadata;

import dev.tarn.core.memory.Buffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** Where the data pages of a chunk lie and which rows they hold. Each of them begins with a row. */
public final class PageIndex {
    private final Chunk chunk;

    /** Each has one more element than there are pages, for the end of the chunk. */
    private final long[] firstRows;

    private final long[] starts;

    private PageIndex(Chunk chunk, long[] firstRows, long[] starts) {
        this.chunk = chunk;
        this.firstRows = firstRows;
        this.starts = starts;
    }

    /** Null if the chunk has no offset index, or one that does not cover it page after page. */
    public static @Nullable PageIndex read(ParquetFile file, Chunk chunk, long rowCount, Buffer scratch) {
        OffsetIndex stored = file.readIndex(chunk.offsetIndex(), new OffsetIndex(), scratch);
        if (stored == null || stored.page_locations.isEmpty()) {
            return null;
        }
        int count = stored.page_locations.size();
        long[] firstRows = new long[count + 1];
        long[] starts = new long[count + 1];
        firstRows[count] = rowCount;
        starts[count] = chunk.pages().end();
        for (int page = count - 1; page >= 0; page--) {
            PageLocation location = stored.page_locations.get(page);
            firstRows[page] = location.first_row_index;
            starts[page] = location.offset;
            if (firstRows[page] >= firstRows[page + 1]
                    || location.compressed_page_size <= 0
                    || starts[page] != starts[page + 1] - location.compressed_page_size) {
                return null;
            }
        }
        return firstRows[0] == 0 && starts[0] >= chunk.pages().start() ? new PageIndex(chunk, firstRows, starts) : null;
    }

    public int pageCount() {
        return starts.length - 1;
    }

    /** For the page after the last, the number of rows. */
    public long firstRow(int page) {
        return firstRows[page];
    }

    /** For the page after the last, the end of the chunk. */
    public long start(int page) {
        return starts[page];
    }

    public int pageOf(long row) {
        int found = Arrays.binarySearch(firstRows, row);
        return found >= 0 ? found : -found - 2;
    }

    /** For each page of a leaf that is not repeated. Empty if there is no column index that matches the pages. */
    public List<ChunkStatistics> readStatistics(ParquetFile file, Leaf leaf, Buffer scratch) {
        ColumnIndex stored = file.readIndex(chunk.columnIndex(), new ColumnIndex(), scratch);
        int count = pageCount();
        if (stored == null
                || stored.null_pages.size() != count
                || stored.min_values.size() != count
                || stored.max_values.size() != count) {
            return List.of();
        }
        List<ChunkStatistics> pages = new ArrayList<>();
        for (int page = 0; page < count; page++) {
            Statistics statistics = new Statistics();
            if (stored.getNull_countsSize() == count) {
                statistics.setNull_count(stored.null_counts.get(page));
            }
            // Writers that kept no statistics have marked all pages as NULL, so only the count is believed.
            if (!stored.null_pages.get(page)) {
                statistics.setMin_value(stored.min_values.get(page)).setMax_value(stored.max_values.get(page));
            }
            pages.add(chunk.statistics().ofPage(statistics, leaf, firstRows[page + 1] - firstRows[page]));
        }
        return pages;
    }
}
