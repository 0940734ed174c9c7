package dev.tarn.storage.remote;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Memory;
import dev.tarn.storage.fs.InputFile;
import dev.tarn.storage.remote.Fetcher.Block;
import dev.tarn.storage.store.Store;
import dev.tarn.storage.store.StoredEntry;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a remote file. A small one comes in one request. Of a large one, announced ranges are fetched side by
 * side, and a reader that goes on where it stopped is taken to want the rest.
 */
final class RemoteInputFile implements InputFile {
    private final Store store;
    private final StoredEntry file;
    private final Fetcher fetcher;
    private final List<ReadPlan.Range> announced = new ArrayList<>();
    private @Nullable ReadPlan plan;
    private boolean announces;
    /** What was prefetched, and then the latest block that no plan foresaw. */
    private @Nullable Block latest;

    RemoteInputFile(Store store, StoredEntry file, Fetcher fetcher) {
        this.store = store;
        this.file = file;
        this.fetcher = fetcher;
        this.latest = fetcher.prefetched(file);
    }

    @Override
    public synchronized void announce(long position, long length) {
        long end = Math.min(position + length, file.size());
        if (file.size() > Fetcher.SMALL_FILE && 0 <= position && position < end) {
            announced.add(new ReadPlan.Range(position, end));
            announces = true;
        }
    }

    @Override
    public void read(long position, long address, int length) {
        if (position < 0 || position + length > file.size()) {
            throw new TarnException(ErrorCode.IO_ERROR, "Cannot read " + file + ": it is shorter than it says");
        }
        for (int done = 0; done < length; ) {
            long at = position + done;
            Block block = retainBlockAt(at, length - done);
            try {
                int count = (int) Math.min(length - done, block.end - at);
                Memory.copy(block.bytes(), (int) (at - block.start), address + done, count);
                done += count;
            } finally {
                block.release();
            }
        }
    }

    @Override
    public synchronized void close() {
        dropPlan();
        dropLatest();
    }

    private synchronized Block retainBlockAt(long position, int wanted) {
        if (!announced.isEmpty()) {
            dropPlan();
            plan = new ReadPlan(store, file, fetcher, announced, true);
            announced.clear();
        } else if (!announces && latest != null && position == latest.end) {
            dropPlan();
            dropLatest();
            plan = new ReadPlan(store, file, fetcher, List.of(new ReadPlan.Range(position, file.size())), false);
        }
        if (latest != null && latest.holds(position)) {
            return latest.retain();
        }
        Block planned = plan == null ? null : plan.blockAt(position);
        if (planned != null) {
            return planned.retain();
        }
        dropLatest();
        long size = file.size();
        int length = size <= Fetcher.SMALL_FILE
                ? (int) size
                : Math.max(Fetcher.SMALL_RANGE, Math.min(wanted, 4 * Fetcher.SMALL_FILE));
        latest = fetcher.needed(
                store, file, Math.min(position, size - Math.min(length, size)), (int) Math.min(length, size));
        return latest.retain();
    }

    private void dropPlan() {
        if (plan != null) {
            plan.release();
            plan = null;
        }
    }

    private void dropLatest() {
        if (latest != null) {
            latest.release();
            latest = null;
        }
    }
}
