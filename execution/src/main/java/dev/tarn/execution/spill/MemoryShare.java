package dev.tarn.execution.spill;

import dev.tarn.core.memory.MemoryBudget;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Setting;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The rule for when an operator spills: it may hold half of what the rest of the statement leaves of three quarters of
 * {@code memory_limit}.
 *
 * <p>So no operator needs to know the others, or to take memory back from them. However many hold memory at once, each
 * leaves as much as it took to those after it, which is also the room for its own buffers to grow by copying, and the
 * last quarter stays for what cannot spill: readers, expressions and batches on their way.
 */
public final class MemoryShare {
    /** With less than this fraction of the limit, an operator would spill too often to get anywhere. */
    private static final int LEAST_FRACTION = 64;
    /** Under {@code debug_spill}, what was spilled is spilled once more. */
    private static final int FORCED_DEPTHS = 2;

    private final MemoryBudget budget;
    private final boolean forced;
    private final AtomicLong heldByParts = new AtomicLong();
    private final AtomicInteger partCount = new AtomicInteger();

    public MemoryShare(QueryContext context) {
        this(context, 0);
    }

    /** For work on rows that have been spilled {@code depth} times. */
    public MemoryShare(QueryContext context, int depth) {
        this.budget = context.memory();
        this.forced = context.settings().get(Setting.DEBUG_SPILL) && depth < FORCED_DEPTHS;
    }

    /** Whether {@code debug_spill} wants the operator to spill whatever it holds. */
    public boolean isForced() {
        return forced;
    }

    /** What an operator may hold in all, given how much of the memory in use is its own. */
    public long allowance(long held) {
        if (forced) {
            return 0;
        }
        long others = Math.max(budget.used() - held, 0);
        return Math.max((budget.limit() / 4 * 3 - others) / 2, budget.limit() / LEAST_FRACTION);
    }

    /** Whether an operator that holds this much in all must spill. */
    public boolean isExceeded(long held) {
        return held > allowance(held);
    }

    /** For an operator whose workers each spill on their own. Thread-safe. */
    public Part newPart() {
        partCount.incrementAndGet();
        return new Part();
    }

    /** One worker's part of the share. */
    public final class Part {
        private long held;

        private Part() {}

        /** Records what the worker holds now. It must spill if all hold too much, unless it has little of that. */
        public boolean mustSpill(long bytes) {
            long total = heldByParts.addAndGet(bytes - held);
            held = bytes;
            return isExceeded(total) && (forced || bytes >= total / partCount.get() / 2);
        }

        /** Records what the worker holds after it has spilled. */
        public void hold(long bytes) {
            heldByParts.addAndGet(bytes - held);
            held = bytes;
        }
    }
}
