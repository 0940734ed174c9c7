package dev.tarn.execution.function;

import java.util.stream.IntStream;

/** How far apart two texts are, in code points. */
final class TextDistances {
    private static final long MOST_STEPS = 1_000_000;

    private TextDistances() {}

    static long levenshtein(String leftText, String rightText) {
        int[] left = leftText.codePoints().toArray();
        int[] right = rightText.codePoints().toArray();
        if ((long) left.length * right.length > MOST_STEPS) {
            throw Failures.invalidArgument(
                    "levenshtein_distance takes texts whose lengths multiply to at most " + MOST_STEPS);
        }
        int[] distances = IntStream.rangeClosed(0, right.length).toArray();
        for (int character : left) {
            int diagonal = distances[0]++;
            for (int j = 1; j <= right.length; j++) {
                int substituted = diagonal + (character == right[j - 1] ? 0 : 1);
                diagonal = distances[j];
                distances[j] = Math.min(substituted, Math.min(diagonal, distances[j - 1]) + 1);
            }
        }
        return distances[right.length];
    }

    static long hamming(String leftText, String rightText) {
        int[] left = leftText.codePoints().toArray();
        int[] right = rightText.codePoints().toArray();
        if (left.length != right.length) {
            throw Failures.invalidArgument(
                    "hamming_distance takes texts of one length, not " + left.length + " and " + right.length);
        }
        return IntStream.range(0, left.length).filter(i -> left[i] != right[i]).count();
    }
}
