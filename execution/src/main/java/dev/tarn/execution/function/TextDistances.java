package dev.tarn.execution.function;

import dev.tarn.core.text.NearNames;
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
        return NearNames.distance(left, right);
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
