package dev.tarn.execution.function.kernel;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;

/** A test of one or two values, which can pick rows as well as give a BOOLEAN. For one thread. */
public final class Selector implements Kernel {
    private final SlotTest test;
    private final int flip;
    private int[] passed = new int[0];

    /** @param wanted the outcome of the test that selects a row, or makes it TRUE */
    public Selector(SlotTest test, boolean wanted) {
        this.test = test;
        this.flip = wanted ? 0 : 1;
    }

    /**
     * Writes {@code rows[i]} to {@code selected}, which may be the same array, for each position {@code i} of the
     * arguments that passes and is not NULL. Returns how many did.
     */
    public int select(Vector[] arguments, int[] rows, int count, int[] selected) {
        return LoopCopies.of(test, count)
                .select(test, flip, arguments[0], arguments[arguments.length - 1], rows, count, selected);
    }

    @Override
    public void apply(Vector[] arguments, int count, FlatVector result) {
        if (passed.length < count) {
            passed = new int[Math.min(2 * count, Batch.CAPACITY)];
        }
        int found = select(arguments, Selection.identity(), count, passed);
        Memory.fill(result.slots(), 8L * count, (byte) 0);
        for (int i = 0; i < found; i++) {
            result.setLong(passed[i], 1);
        }
        Kernels.propagateNulls(count, result, arguments);
    }
}
