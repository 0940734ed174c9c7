package dev.tarn.core.domain;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Domains whose bounds are even numbers, so that the odd ones show what lies between them. */
final class RandomDomains {
    static final List<Long> VALUES = Stream.concat(
                    Stream.of((Long) null), LongStream.rangeClosed(-1, 11).boxed())
            .toList();

    private RandomDomains() {}

    static List<Range> ranges(Random random) {
        List<Range> ranges = new ArrayList<>();
        for (int i = random.nextInt(4); i > 0; i--) {
            Long low = bound(random);
            Long high = random.nextInt(3) == 0 ? low : bound(random);
            ranges.add(new Range(low, low != null && random.nextBoolean(), high, high != null && random.nextBoolean()));
        }
        return ranges;
    }

    static Domain domain(Random random) {
        return new Domain(ranges(random), random.nextBoolean());
    }

    private static Long bound(Random random) {
        return random.nextInt(7) == 0 ? null : Long.valueOf(2L * random.nextInt(6));
    }
}
