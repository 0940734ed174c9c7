package dev.tarn.core.domain;

import static dev.tarn.core.domain.RandomDomains.VALUES;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;

class ConstraintTest {
    private record Filter(Constraint constraint, Predicate<Long[]> accepts) {}

    @Test
    void admitsEveryAcceptedRowAndWhenExactNoOther() {
        Random random = new Random(3);
        for (int i = 0; i < 400; i++) {
            Filter filter = filter(random, 4);
            for (int j = 0; j < 40; j++) {
                Long[] row = row(random);
                Match match = filter.constraint.test(column -> Domain.ofValue(row[column]));
                boolean accepted = filter.accepts.test(row);
                if (filter.constraint.exact()) {
                    assertThat(match).isEqualTo(accepted ? Match.ALL : Match.NONE);
                } else if (accepted) {
                    assertThat(match).isEqualTo(Match.SOME);
                }
                assertThat(!accepted || filter.constraint.domain(0).contains(row[0]))
                        .isTrue();
            }
        }
    }

    @Test
    void aVerdictOnBoundsHoldsForEveryRowWithinThem() {
        Random random = new Random(4);
        for (int i = 0; i < 1000; i++) {
            Filter filter = filter(random, 3);
            List<Long[]> rows = List.of(row(random), row(random), row(random));
            Match match = filter.constraint.test(column -> Domain.union(
                    rows.stream().map(row -> Domain.ofValue(row[column])).toList()));
            if (match != Match.SOME) {
                assertThat(rows).allMatch(row -> filter.accepts.test(row) == (match == Match.ALL));
            }
        }
    }

    @Test
    void tooManyBoxesAreWidenedAndLoseNoRow() {
        List<Constraint> diagonal = new ArrayList<>();
        for (long i = 0; i <= Constraint.MAX_BOXES; i++) {
            diagonal.add(Constraint.of(0, Domain.ofValue(i)).and(Constraint.of(1, Domain.ofValue(i))));
        }
        Constraint widened = Constraint.anyOf(diagonal);
        assertThat(widened.boxes()).hasSize(1);
        assertThat(widened.test(column -> Domain.ofValue(7L))).isEqualTo(Match.SOME);
        assertThat(widened.test(column -> Domain.ofValue(-1L))).isEqualTo(Match.NONE);
        assertThat(widened.domain(1).isDiscrete()).isTrue();

        Constraint many = Constraint.anyOf(diagonal.subList(0, 200));
        assertThat(many.exact()).isTrue();
        assertThat(many.and(many).test(column -> Domain.ofValue(7L))).isNotEqualTo(Match.NONE);
    }

    private static Long[] row(Random random) {
        return random.ints(3, 0, VALUES.size()).mapToObj(VALUES::get).toArray(Long[]::new);
    }

    private static Filter filter(Random random, int depth) {
        if (random.nextInt(30) == 0) {
            return new Filter(Constraint.UNKNOWN, row -> row[0] == null || row[0] % 3 == 0);
        }
        if (depth == 0) {
            int column = random.nextInt(3);
            Domain domain = RandomDomains.domain(random);
            return new Filter(Constraint.of(column, domain), row -> domain.contains(row[column]));
        }
        Filter left = filter(random, depth - 1);
        Filter right = filter(random, random.nextInt(depth));
        return random.nextBoolean()
                ? new Filter(left.constraint.and(right.constraint), left.accepts.and(right.accepts))
                : new Filter(
                        Constraint.anyOf(List.of(left.constraint, right.constraint)), left.accepts.or(right.accepts));
    }
}
