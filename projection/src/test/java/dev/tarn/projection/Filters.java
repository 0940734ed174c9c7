package dev.tarn.projection;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Match;
import dev.tarn.core.domain.Range;
import dev.tarn.core.type.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** Filters for tests. A string stands for a VARCHAR, and an int for any integer. */
public final class Filters {
    private Filters() {}

    public static Constraint in(int column, Object... values) {
        return Constraint.of(
                column,
                Domain.union(Arrays.stream(values)
                        .map(value -> Domain.ofValue(value(value)))
                        .toList()));
    }

    public static Constraint between(int column, Object low, Object high) {
        return Constraint.of(column, Domain.of(Range.between(value(low), value(high))));
    }

    public static Object value(Object plain) {
        return plain instanceof String text ? Bytes.of(text) : plain instanceof Integer n ? (Object) (long) n : plain;
    }

    /** The constraint, and a test of one column that it cannot express. */
    public static PartitionFilter with(Constraint constraint, int column, Predicate<Object> test) {
        return new PartitionFilter() {
            @Override
            public Constraint constraint() {
                return constraint;
            }

            @Override
            public BitSet mayMatch(List<Object[]> candidates, BitSet known) {
                BitSet matches = new BitSet();
                for (int i = 0; i < candidates.size(); i++) {
                    matches.set(i, !known.get(column) || test.test(candidates.get(i)[column]));
                }
                return matches;
            }
        };
    }

    public static boolean admits(Constraint constraint, List<Object> values) {
        return constraint.test(column -> Domain.ofValue(values.get(column))) != Match.NONE;
    }

    /** A few boxes whose bounds are drawn, column by column, from the samples. */
    public static Constraint randomConstraint(Random random, List<List<Object>> samples) {
        List<Constraint> boxes = new ArrayList<>();
        for (int i = random.nextInt(3); i >= 0; i--) {
            Constraint box = Constraint.ALL;
            for (int column = 0; column < samples.size(); column++) {
                if (random.nextInt(3) > 0) {
                    box = box.and(Constraint.of(column, randomDomain(random, samples.get(column))));
                }
            }
            boxes.add(box);
        }
        return Constraint.anyOf(boxes);
    }

    public static Domain randomDomain(Random random, List<Object> samples) {
        List<Range> ranges = new ArrayList<>();
        boolean points = random.nextBoolean();
        for (int i = random.nextInt(3); i >= 0; i--) {
            Object one = pick(random, samples);
            Object other = pick(random, samples);
            ranges.add(points ? Range.equalTo(one) : new Range(one, random.nextBoolean(), other, random.nextBoolean()));
        }
        Domain domain = new Domain(ranges, random.nextInt(8) == 0);
        return random.nextInt(4) == 0 ? domain.complement() : domain;
    }

    public static <T> T pick(Random random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
