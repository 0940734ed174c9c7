package dev.tarn.execution.function.kernel;

/** A condition on one or two values that are not NULL, given the addresses of their slots. */
@FunctionalInterface
public interface SlotTest {
    /** 1 if it holds, else 0. A number rather than a boolean, so that a body can do without branches. */
    int test(long left, long right);
}
