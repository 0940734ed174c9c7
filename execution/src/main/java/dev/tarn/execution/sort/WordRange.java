package dev.tarn.execution.sort;

/** The least and the greatest of some words. Of no words, the least is the greater. */
record WordRange(long min, long max) {
    static WordRange of(long[] words, int from, int to) {
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, words[i]);
            max = Math.max(max, words[i]);
        }
        return new WordRange(min, max);
    }

    WordRange union(WordRange other) {
        return new WordRange(Math.min(min, other.min), Math.max(max, other.max));
    }

    /** How many bits a word's distance from the least takes. */
    int bits() {
        return min >= max ? 0 : Long.SIZE - Long.numberOfLeadingZeros(max - min);
    }
}
