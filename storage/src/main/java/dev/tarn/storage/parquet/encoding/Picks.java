package dev.tarn.storage.parquet.encoding;

/** Which of a page's values are wanted: {@code count} ascending indexes, each a number in an array plus a shift. */
public final class Picks {
    private final int[] numbers;
    private final int from;
    private final int count;
    private final int shift;

    public Picks(int[] numbers, int from, int count, int shift) {
        this.numbers = numbers;
        this.from = from;
        this.count = count;
        this.shift = shift;
    }

    /** With {@link #from} and {@link #shift}, for inner loops, which read them once. */
    public int[] numbers() {
        return numbers;
    }

    public int from() {
        return from;
    }

    public int shift() {
        return shift;
    }

    public int count() {
        return count;
    }

    public int get(int i) {
        return numbers[from + i] + shift;
    }

    /** Whether there is no gap, so that a decoder can ignore all but the first index. There must be one. */
    public boolean isDense() {
        return get(count - 1) - get(0) == count - 1;
    }
}
