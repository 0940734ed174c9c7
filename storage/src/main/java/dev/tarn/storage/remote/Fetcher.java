package dev.tarn.storage.remote;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.projection.Location;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.store.Lane;
import dev.tarn.storage.store.Requests;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/**
 * Fetches ranges of files in the background for one run, and charges them to its memory. What is not needed yet is fetched
 * only while there is room. Thread-safe.
 */
final class Fetcher {
    /** A request takes about as long to begin as this many bytes take to come. */
    static final int SMALL_FILE = 1 << 20;
    /** The least that is worth a request, and enough for most footers. */
    static final int SMALL_RANGE = 1 << 16;

    private static final long MOST_AHEAD = 256 << 20;

    private final MemoryBudget memory;
    private final Cancellation cancellation;
    private final long share;
    private final Lane lane = new Lane(Requests.AT_ONCE);
    private final Map<Location, Block> prefetched = new HashMap<>();
    private @Nullable Arena account;
    private long held;

    Fetcher(MemoryBudget memory, Cancellation cancellation) {
        this.memory = memory;
        this.cancellation = cancellation;
        this.share = Math.min(
                MOST_AHEAD, Math.min(memory.limit(), Runtime.getRuntime().maxMemory()) / 8);
    }

    /** The bytes that may be held ahead of their use. */
    long share() {
        return share;
    }

    /** A whole file, if it is small, or else one end of it. It leaves half of the share to the files that are open. */
    synchronized FileSystem.@Nullable Prefetch prefetch(Store store, StoredEntry file, boolean fromEnd) {
        int length = (int) (file.size() <= SMALL_FILE ? file.size() : fromEnd ? SMALL_RANGE : SMALL_FILE);
        if (length == 0 || prefetched.containsKey(file.location())) {
            return () -> {};
        }
        Block block = held + length > share / 2 ? null : ahead(store, file, fromEnd ? file.size() - length : 0, length);
        if (block == null) {
            return null;
        }
        prefetched.put(file.location(), block);
        return () -> {
            synchronized (this) {
                prefetched.remove(file.location(), block);
                block.release();
            }
        };
    }

    /** What was prefetched of a file, which the caller must release. */
    synchronized @Nullable Block prefetched(StoredEntry file) {
        Block block = prefetched.get(file.location());
        return block == null ? null : block.retain();
    }

    /** Null if there is no room. */
    synchronized @Nullable Block ahead(Store store, StoredEntry file, long start, int length) {
        if (held + length > share || memory.used() + length > memory.limit() / 2) {
            return null;
        }
        Block block = needed(store, file, start, length);
        lane.add(block.task);
        return block;
    }

    /** Fetched when its bytes are asked for. */
    synchronized Block needed(Store store, StoredEntry file, long start, int length) {
        charge(length);
        return new Block(start, length, new FutureTask<>(() -> store.read(file, start, length)));
    }

    private void charge(long bytes) {
        if (account == null) {
            account = new Arena(memory);
        }
        account.charge(bytes);
        held += bytes;
    }

    /** A range of a file that is on its way or has come. It is on the heap, so that a request may outlive the run. */
    final class Block {
        final long start;
        final long end;
        private final FutureTask<byte[]> task;
        private int holders = 1;

        private Block(long start, int length, FutureTask<byte[]> task) {
            this.start = start;
            this.end = start + length;
            this.task = task;
        }

        boolean holds(long position) {
            return start <= position && position < end;
        }

        byte[] bytes() {
            lane.hurry(task);
            return Requests.await(task, cancellation);
        }

        Block retain() {
            synchronized (Fetcher.this) {
                holders++;
                return this;
            }
        }

        void release() {
            synchronized (Fetcher.this) {
                if (--holders == 0) {
                    task.cancel(true);
                    charge(start - end);
                }
            }
        }
    }
}
