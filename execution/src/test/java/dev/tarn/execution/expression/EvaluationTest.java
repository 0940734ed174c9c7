package dev.tarn.execution.expression;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.Dictionary;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.Cast;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Or;
import dev.tarn.execution.expression.Expression.Parameter;
import dev.tarn.execution.expression.Expression.When;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class EvaluationTest {
    private static final ColumnRef NUMBER = new ColumnRef(0, Type.BIGINT);
    private static final ColumnRef TEXT = new ColumnRef(0, Type.VARCHAR);

    private final Fixture fixture = new Fixture();

    @AfterEach
    void close() {
        fixture.close();
    }

    @Test
    void aDictionaryIsWorkedThroughOnceItHasHadAsManyRowsAsEntries() {
        Dictionary dictionary = fixture.dictionary(Type.BIGINT, numbers(5000));
        Evaluator doubled = fixture.compiler.compile(Expressions.call("add", List.of(NUMBER, NUMBER)));
        Batch batch = new Batch(
                3000,
                new DictionaryVector(dictionary, IntStream.range(2000, 5000).toArray()));

        assertThat(doubled.evaluate(batch)).isInstanceOf(FlatVector.class);
        DictionaryVector second = (DictionaryVector) doubled.evaluate(batch);
        DictionaryVector third = (DictionaryVector) doubled.evaluate(batch);

        assertThat(third.dictionary()).isSameAs(second.dictionary());
        assertThat(third.get(0)).isEqualTo(4000L);
        assertThat(third.get(2999)).isEqualTo(9998L);
    }

    @Test
    void anEntryFailsOnlyIfARowUsesIt() {
        Dictionary dictionary = fixture.dictionary(Type.VARCHAR, List.of(Bytes.of("1"), Bytes.of("x")));
        Evaluator parsed = fixture.compiler.compile(new Cast(TEXT, Type.BIGINT));

        assertThat(Fixture.values(parsed, new Batch(2, new DictionaryVector(dictionary, new int[] {0, 0}))))
                .containsExactly(1L, 1L);
        assertThatThrownBy(() -> parsed.evaluate(new Batch(2, new DictionaryVector(dictionary, new int[] {0, 1}))))
                .hasMessageContaining("'x'");
    }

    @Test
    void constantsGiveAConstantThatChangesItsIdentityWithItsValue() {
        Evaluator sum =
                fixture.compiler.compile(Expressions.call("add", List.of(NUMBER, new Parameter(0, Type.BIGINT))));
        Batch one = new Batch(9, ConstantVector.of(Type.BIGINT, 1L, fixture.arena));
        Vector first = sum.evaluate(one);

        assertThat(first).isInstanceOf(ConstantVector.class).isSameAs(sum.evaluate(one));
        Vector changed = sum.evaluate(new Batch(9, ConstantVector.of(Type.BIGINT, 2L, fixture.arena)));
        assertThat(changed).isNotSameAs(first);
        assertThat(changed.get(8)).isEqualTo(9L);
    }

    @Test
    void aFailingConstantIsAnErrorOnlyForTheRowsThatReachIt() {
        Expression isZero = new Compare(Comparison.EQUAL, NUMBER, bigint(0));
        Evaluator guarded =
                fixture.compiler.compile(new Case(List.of(new When(isZero, Notation.parse("bigint('x')"))), NUMBER));

        assertThat(Fixture.values(guarded, batch(List.of(1L, 2L)))).containsExactly(1L, 2L);
        assertThatThrownBy(() -> guarded.evaluate(batch(List.of(1L, 0L)))).hasMessageContaining("'x'");
    }

    @Test
    void randomDiffersFromRowToRowOfAConstant() {
        Evaluator random = fixture.compiler.compile(Expressions.call("random", List.of(NUMBER)));
        Batch batch = new Batch(3, ConstantVector.of(Type.BIGINT, Long.MAX_VALUE, fixture.arena));

        assertThat(Fixture.values(random, batch)).doesNotHaveDuplicates();
    }

    @Test
    void compilingTakesNoMemory() {
        Evaluator evaluator = fixture.compiler.compile(Expressions.call("multiply", List.of(NUMBER, bigint(3))));

        assertThat(fixture.context.memory().used()).isZero();
        assertThat(Fixture.values(evaluator, batch(numbers(1000))).get(999)).isEqualTo(2997L);
    }

    @Test
    void longListsAndChainsWork() {
        Batch batch = batch(List.of(-1L, 3L, 4998L, 99_998L, 100_000L));
        List<Expression> evens =
                LongStream.range(0, 50_000).mapToObj(i -> bigint(2 * i)).toList();
        List<Expression> terms = LongStream.range(0, 5000)
                .<Expression>mapToObj(i -> new And(List.of(
                        new Compare(Comparison.GREATER, NUMBER, bigint(i - 1)),
                        new Compare(Comparison.LESS, NUMBER, bigint(i + 1)))))
                .toList();

        assertThat(Fixture.selected(fixture.compiler.compilePredicate(new In(NUMBER, evens)), batch))
                .containsExactly(2, 3);
        assertThat(Fixture.selected(fixture.compiler.compilePredicate(new Or(terms)), batch))
                .containsExactly(1, 2);
    }

    @Test
    void likeAgreesWithARegularExpression() {
        Random random = new Random(7);
        List<String> texts = Stream.generate(() -> randomText(random, "aaabé", 14))
                .limit(100)
                .toList();
        Batch batch = new Batch(
                100, fixture.flat(Type.VARCHAR, texts.stream().map(Bytes::of).toList()));
        for (int i = 0; i < 500; i++) {
            String pattern = randomText(random, "aabé%%_", 7);
            Pattern expected = Pattern.compile(pattern.replace("%", ".*").replace('_', '.'));
            Expression like = Expressions.call("like", List.of(TEXT, new Literal(Bytes.of(pattern), Type.VARCHAR)));

            assertThat(Fixture.selected(fixture.compiler.compilePredicate(like), batch))
                    .as(pattern)
                    .isEqualTo(IntStream.range(0, 100)
                            .filter(row -> expected.matcher(texts.get(row)).matches())
                            .boxed()
                            .toList());
        }
    }

    @Test
    void endlessBacktrackingIsAnErrorThatTryDoesNotHide() {
        Expression endless = Notation.parse("try(regexp_like(lpad('', 60, 'a'), '(.*a){25}b'))");

        assertThatThrownBy(() -> fixture.compiler.compile(endless).evaluate(new Batch(1)))
                .hasMessageContaining("backtracks too much");
    }

    @Test
    void printsAsSql() {
        Expression expression = Notation.parse("and(less(multiply(add(1, 2), 3), 4), not(like('it''s', '%')))");

        assertThat(Expressions.print(expression, column -> "c"))
                .isEqualTo("(((1 + 2) * 3) < 4) AND (NOT like('it''s', '%'))");
    }

    private Batch batch(List<Long> numbers) {
        return new Batch(numbers.size(), fixture.flat(Type.BIGINT, numbers));
    }

    private static List<Long> numbers(int count) {
        return LongStream.range(0, count).boxed().toList();
    }

    private static Expression bigint(long value) {
        return new Literal(value, Type.BIGINT);
    }

    private static String randomText(Random random, String alphabet, int longest) {
        return random.ints(random.nextInt(longest + 1), 0, alphabet.length())
                .mapToObj(i -> alphabet.substring(i, i + 1))
                .collect(joining());
    }
}
