package dev.tarn.execution.spill;

/**
 * Whole rows that lie one after another.
 *
 * @param start a position in the spill file, or else an address
 */
record Stretch(boolean spilled, long start, int length, int rows) {
    /** Blocks are spilled as stretches of about this size, which is then what a reader holds at a time. */
    static final int USUAL_BYTES = 256 << 10;
}
