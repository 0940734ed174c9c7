package dev.tarn.core.domain;

import static dev.tarn.core.domain.RandomDomains.VALUES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class DomainTest {
    @Test
    void holdsExactlyTheValuesOfItsRanges() {
        Random random = new Random(1);
        for (int i = 0; i < 2000; i++) {
            List<Range> ranges = RandomDomains.ranges(random);
            assertHolds(
                    new Domain(ranges, false),
                    value -> value != null && ranges.stream().anyMatch(range -> holds(range, value)));
        }
    }

    @Test
    void setOperationsAgreeWithBruteForce() {
        Random random = new Random(2);
        for (int i = 0; i < 2000; i++) {
            Domain left = RandomDomains.domain(random);
            Domain right = RandomDomains.domain(random);
            assertHolds(left.intersect(right), value -> left.contains(value) && right.contains(value));
            assertHolds(Domain.union(List.of(left, right)), value -> left.contains(value) || right.contains(value));
            assertHolds(left.complement(), value -> !left.contains(value));
            assertThat(left.overlaps(right))
                    .isEqualTo(VALUES.stream().anyMatch(value -> left.contains(value) && right.contains(value)));
            assertThat(left.containsAll(right))
                    .isEqualTo(VALUES.stream().allMatch(value -> left.contains(value) || !right.contains(value)));
        }
    }

    @Test
    void nanIsGreatestAndTheZerosAreEqual() {
        assertThat(Domain.of(Range.above(Double.POSITIVE_INFINITY, false)).contains(Double.NaN))
                .isTrue();
        assertThat(Domain.ofValue(0.0).contains(-0.0)).isTrue();
    }

    private static void assertHolds(Domain domain, Predicate<Long> expected) {
        List<Long> values = VALUES.stream().filter(expected).toList();
        assertThat(VALUES.stream().filter(domain::contains).toList()).isEqualTo(values);
        assertThat(domain.isNone()).isEqualTo(values.isEmpty());
        assertThat(domain.isAll()).isEqualTo(values.equals(VALUES));
    }

    private static boolean holds(Range range, long value) {
        return (range.low() == null || value > (Long) range.low() - (range.lowIncluded() ? 1 : 0))
                && (range.high() == null || value < (Long) range.high() + (range.highIncluded() ? 1 : 0));
    }
}
