package dev.tarn.storage.parquet.encoding;

/** Which of a page's values are wanted: {@code count} ascending indexes, each a number in an array plus a shift. */
public record Picks(int[] numbers, int from, int count, int shift) {
    public int get(int i) {
        return numbers[from + i] + shift;
    }

    /** Whether there is no gap, so that a decoder can ignore all but the first index. There must be one. */
    public boolean isDense() {
        return get(count - 1) - get(0) == count - 1;
    }
}
