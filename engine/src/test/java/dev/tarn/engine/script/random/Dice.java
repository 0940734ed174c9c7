package dev.tarn.engine.script.random;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The choices that make one query. They depend on the seed alone, so both dialects get the same query. */
final class Dice {
    private final SplittableRandom random;
    private final boolean forDuckDb;
    private int names;

    Dice(long seed, boolean forDuckDb) {
        this.random = new SplittableRandom(seed);
        this.forDuckDb = forDuckDb;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    boolean oneIn(int times) {
        return below(times) == 0;
    }

    <T> T pick(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    String pick(String... choices) {
        return pick(List.of(choices));
    }

    /** The text once in so many times, and else nothing. */
    String maybe(int times, Supplier<String> text) {
        return oneIn(times) ? text.get() : "";
    }

    <T> List<T> several(int least, int most, Supplier<T> item) {
        return Stream.generate(item).limit(least + below(most - least + 1)).toList();
    }

    String newName(String prefix) {
        return prefix + names++;
    }

    String dialect(String tarn, String duckDb) {
        return forDuckDb ? duckDb : tarn;
    }
}
