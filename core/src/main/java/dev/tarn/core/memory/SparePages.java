package dev.tarn.core.memory;

import static java.util.concurrent.TimeUnit.SECONDS;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import org.apache.arrow.memory.ArrowBuf;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the largest {@link Pages} for a moment after they are freed, since the first touch of memory that is fresh from the
 * system costs more than filling it. They give way to whatever else is allocated, so they do not raise the peak. Thread-safe.
 */
final class SparePages {
    static final long PAGE_SIZE = Pages.LARGEST_PAGE + Buffer.PADDING;

    private static final long SWEEP_SECONDS = 2;

    private final long maxBytes;
    private final Deque<ArrowBuf> pages = new ArrayDeque<>();
    private long owedBytes;
    private int unusedSinceSweep;
    private boolean sweeping;

    SparePages(long maxBytes) {
        this.maxBytes = maxBytes;
    }

    synchronized long size() {
        return pages.size() * PAGE_SIZE;
    }

    /** A spare page, if that is the size. Otherwise it makes room for the caller to allocate. */
    synchronized @Nullable ArrowBuf take(long size) {
        if (size == PAGE_SIZE && !pages.isEmpty()) {
            unusedSinceSweep = Math.min(unusedSinceSweep, pages.size() - 1);
            return pages.pop();
        }
        makeRoom(size);
        return null;
    }

    synchronized void makeRoom(long bytes) {
        owedBytes = pages.isEmpty() ? 0 : Math.max(owedBytes + bytes, 0);
        free(owedBytes / PAGE_SIZE);
        owedBytes %= PAGE_SIZE;
    }

    /** Keeps the buffer or frees it. */
    synchronized void giveBack(ArrowBuf buffer) {
        if (buffer.capacity() != PAGE_SIZE || size() + PAGE_SIZE > maxBytes) {
            buffer.close();
            return;
        }
        pages.push(buffer);
        if (!sweeping) {
            sweep();
        }
    }

    /** Frees the pages that nobody has needed since the last sweep. */
    private synchronized void sweep() {
        free(unusedSinceSweep);
        unusedSinceSweep = pages.size();
        sweeping = !pages.isEmpty();
        if (sweeping) {
            CompletableFuture.delayedExecutor(SWEEP_SECONDS, SECONDS, Runnable::run)
                    .execute(this::sweep);
        }
    }

    private void free(long count) {
        for (long i = 0; i < count && !pages.isEmpty(); i++) {
            pages.removeLast().close();
            unusedSinceSweep = Math.max(unusedSinceSweep - 1, 0);
        }
    }
}
