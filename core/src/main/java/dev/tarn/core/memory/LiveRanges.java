package dev.tarn.core.memory;

import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** The allocated address ranges. Used only inside {@code assert}, where it turns a stray access into a failure. */
final class LiveRanges {
    private static final ConcurrentSkipListMap<Long, Range> BY_START = new ConcurrentSkipListMap<>();
    /** The last range found for each kibibyte of addresses. Races are harmless: a miss falls back to the map. */
    private static final @Nullable Range[] RECENT = new Range[1 << 16];

    private static final class Range {
        final long start;
        volatile long end;

        Range(long start, long end) {
            this.start = start;
            this.end = end;
        }

        boolean holds(long address, long length) {
            return address >= start && length > 0 && address + length <= end;
        }
    }

    private LiveRanges() {}

    static boolean add(long start, long length) {
        return BY_START.put(start, new Range(start, start + length)) == null;
    }

    static boolean remove(long start) {
        Range range = BY_START.remove(start);
        if (range != null) {
            range.end = start;
        }
        return range != null;
    }

    static boolean hold(long address, long length) {
        int slot = (int) (address >>> 10) & (RECENT.length - 1);
        Range recent = RECENT[slot];
        if (length == 0 || (recent != null && recent.holds(address, length))) {
            return true;
        }
        Map.Entry<Long, Range> found = BY_START.floorEntry(address);
        if (found == null) {
            return false;
        }
        RECENT[slot] = found.getValue();
        return found.getValue().holds(address, length);
    }
}
