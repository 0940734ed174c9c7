package dev.tarn.storage.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.domain.Range;
import dev.tarn.core.memory.Buffer;
import dev.tarn.storage.parquet.metadata.Chunk;
import dev.tarn.storage.parquet.metadata.Extent;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.PageIndex;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One row group of an open file, with the page indexes that have been read for it. */
final class RowGroupFile {
    private final ParquetFile file;
    private final int index;
    private final Buffer scratch;
    private final IdentityHashMap<Leaf, Optional<PageIndex>> pageIndexes = new IdentityHashMap<>(4);

    /** Whether pages are left out, so that it pays to find the others by their indexes. */
    private boolean sparse;

    RowGroupFile(ParquetFile file, int index, Buffer scratch) {
        this.file = file;
        this.index = index;
        this.scratch = scratch;
    }

    ParquetFile file() {
        return file;
    }

    long rowCount() {
        return file.footer().rowCount(index);
    }

    Chunk chunk(Leaf leaf) {
        return file.footer().chunk(index, leaf);
    }

    /** Tells the file which bytes these rows of these leaves take, so that it can fetch them ahead. */
    void prepare(List<Leaf> leaves, List<Range> rows) {
        sparse = !rows.equals(List.of(RowFinder.rows(0, rowCount())));
        if (file.isSmall()) {
            return;
        }
        if (sparse) {
            leaves.stream()
                    .map(leaf -> chunk(leaf).offsetIndex())
                    .filter(Objects::nonNull)
                    .forEach(file::announce);
            leaves.forEach(this::pageIndex);
        }
        for (Leaf leaf : leaves) {
            PageIndex pages = shortcuts(leaf);
            Extent chunk = chunk(leaf).pages();
            if (pages == null) {
                file.announce(chunk);
                continue;
            }
            announce(chunk.start(), pages.start(0), chunk);
            for (Range range : rows) {
                int first = pages.pageOf((Long) requireNonNull(range.low()));
                int last = pages.pageOf((Long) requireNonNull(range.high()) - 1);
                announce(pages.start(first), pages.start(last + 1), chunk);
            }
        }
    }

    private void announce(long start, long end, Extent chunk) {
        file.announce(new Extent(start, Math.min(end + ChunkBytes.READ_AHEAD, chunk.end()) - start));
    }

    /** Null if the pages are to be read one after another. */
    @Nullable
    PageIndex shortcuts(Leaf leaf) {
        return sparse ? pageIndex(leaf) : null;
    }

    @Nullable
    PageIndex pageIndex(Leaf leaf) {
        return pageIndexes
                .computeIfAbsent(
                        leaf, unused -> Optional.ofNullable(PageIndex.read(file, chunk(leaf), rowCount(), scratch)))
                .orElse(null);
    }
}
