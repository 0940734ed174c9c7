package dev.tarn.execution.function.kernel;

import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;

/** A function bound to its types, for one thread. {@link Kernels} makes one from a scalar body. */
public interface Kernel {
    /** Fills the first {@code count} rows of a result that has just been reset. Its strings may be the arguments'. */
    void apply(Vector[] arguments, int count, FlatVector result);
}
