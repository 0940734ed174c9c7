package dev.tarn.storage.remote;

import dev.tarn.storage.remote.Fetcher.Block;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Ranges of a file that are each read forwards. Neighbours are joined into runs, and runs are cut into blocks of one
 * request. A few blocks are kept on their way ahead of each range, and those behind all ranges are let go.
 */
final class ReadPlan {
    /** A gap up to this size comes sooner than another request would. */
    private static final int LONGEST_GAP = 256 << 10;

    private static final int LARGEST_BLOCK = 4 << 20;
    private static final int BLOCKS_AHEAD = 6;

    static final class Range {
        private final long start;
        private final long end;
        /** Where its latest read began. */
        private long position;

        Range(long start, long end) {
            this.start = start;
            this.end = end;
            this.position = start;
        }
    }

    private final Store store;
    private final StoredEntry file;
    private final Fetcher fetcher;
    private final NavigableMap<Long, Range> ranges = new TreeMap<>();
    /** The end of each run, by its start. */
    private final NavigableMap<Long, Long> runs = new TreeMap<>();

    private final Map<Long, Block> blocks = new HashMap<>();
    private final int blockBytes;
    private int depth;

    /** @param certain whether the ranges were announced. If they were guessed, trust grows with each block that is read */
    ReadPlan(Store store, StoredEntry file, Fetcher fetcher, Collection<Range> wanted, boolean certain) {
        this.store = store;
        this.file = file;
        this.fetcher = fetcher;
        wanted.forEach(range -> ranges.merge(range.start, range, (one, other) -> one.end > other.end ? one : other));
        for (Range range : ranges.values()) {
            Map.Entry<Long, Long> last = runs.lastEntry();
            boolean joins = last != null && range.start - last.getValue() <= LONGEST_GAP;
            runs.merge(joins ? last.getKey() : range.start, range.end, Math::max);
        }
        long fair = fetcher.share() / (8L * ranges.size());
        this.blockBytes = (int) Math.max(Fetcher.SMALL_RANGE, Math.min(LARGEST_BLOCK, fair));
        this.depth = certain ? BLOCKS_AHEAD : 0;
        fetchAhead();
    }

    /** The block for a read that begins here, or null if the plan has none. */
    @Nullable
    Block blockAt(long position) {
        Map.Entry<Long, Long> run = runs.floorEntry(position);
        if (run == null || position >= run.getValue()) {
            return null;
        }
        long start = blockStart(position);
        Range range = Objects.requireNonNull(ranges.floorEntry(position)).getValue();
        boolean advanced = position < range.end && start > range.position;
        if (advanced) {
            range.position = position;
            releaseBehind();
        }
        Block block = blocks.computeIfAbsent(start, unused -> fetcher.needed(store, file, start, lengthAt(start)));
        if (advanced) {
            depth = Math.min(BLOCKS_AHEAD, depth + 1);
            fetchAhead();
        }
        return block;
    }

    void release() {
        blocks.values().forEach(Block::release);
        blocks.clear();
    }

    /** The nearest block of every range comes before the second of any. */
    private void fetchAhead() {
        for (long step = 0; step <= depth; step++) {
            for (Range range : ranges.values()) {
                long start = blockStart(range.position) + step * blockBytes;
                if (start < range.end && !blocks.containsKey(start)) {
                    Block block = fetcher.ahead(store, file, start, lengthAt(start));
                    if (block == null) {
                        return;
                    }
                    blocks.put(start, block);
                }
            }
        }
    }

    private void releaseBehind() {
        blocks.values().removeIf(block -> {
            boolean behind = ranges.headMap(block.end).values().stream()
                    .allMatch(range -> range.end <= block.start || range.position >= block.end);
            if (behind) {
                block.release();
            }
            return behind;
        });
    }

    private long blockStart(long position) {
        long run = Objects.requireNonNull(runs.floorKey(position));
        return position - (position - run) % blockBytes;
    }

    private int lengthAt(long start) {
        return (int) Math.min(
                blockBytes, Objects.requireNonNull(runs.floorEntry(start)).getValue() - start);
    }
}
