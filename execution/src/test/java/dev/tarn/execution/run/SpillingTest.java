package dev.tarn.execution.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.context.Settings;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.storage.fs.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Operators whose input is several times a real {@code memory_limit}. */
class SpillingTest {
    private static final long ROWS = 200_000;
    private static final Expression NUMBER = new ColumnRef(0, Type.BIGINT);

    @TempDir
    Path folder;

    @Test
    void groupsOfStringsSpillThoughHalfTheRowsShareAKey() {
        Expression halfZero = Expressions.call(
                "greatest", List.of(Expressions.call("subtract", List.of(NUMBER, literal(ROWS))), literal(0)));
        PlanNode rows = project(2 * ROWS, text(halfZero), text(NUMBER));
        PlanNode groups = new PlanNode.Aggregate(
                rows, List.of(0), List.of(call("count", false, Type.BIGINT), call("max", false, Type.VARCHAR, 1)));
        List<AggregateCall> totals = List.of(
                call("count", false, Type.BIGINT),
                call("max", false, Type.BIGINT, 1),
                call("max", false, Type.VARCHAR, 2));

        assertThat(spilled(new PlanNode.Aggregate(groups, List.of(), totals)))
                .containsExactly(ROWS, ROWS + 1, Bytes.of("99999"));
    }

    @Test
    void distinctArgumentsOfOneGroupSpill() {
        PlanNode rows = project(
                2 * ROWS,
                text(Expressions.call("divide", List.of(NUMBER, literal(2)))),
                NUMBER,
                new Expression.Compare(Expression.Comparison.LESS, NUMBER, literal(10)));
        List<AggregateCall> calls = List.of(
                call("count", true, Type.BIGINT, 0),
                call("max", false, Type.BIGINT, 1),
                new AggregateCall("count", List.of(0), true, OptionalInt.of(2), Type.BIGINT),
                new AggregateCall("sum", List.of(1), false, OptionalInt.of(2), Type.BIGINT));

        assertThat(spilled(new PlanNode.Aggregate(rows, List.of(), calls)))
                .containsExactly(ROWS, 2 * ROWS - 1, 5L, 45L);
    }

    @Test
    void stackedJoinsShareTheMemoryWithTheAggregationAbove() {
        PlanNode once = join(JoinKind.FULL, project(ROWS / 2, text(NUMBER)), project(ROWS, text(NUMBER)));
        PlanNode twice = new PlanNode.Join(
                JoinKind.INNER, once, project(ROWS, text(NUMBER)), List.of(new JoinKey(1, 0, false)), Optional.empty());

        assertThat(spilled(count(new PlanNode.Aggregate(twice, List.of(0, 2), List.of()))))
                .containsExactly(ROWS, ROWS / 2);
    }

    @Test
    void oneKeyMayBeLargerThanMemory() {
        PlanNode left = join(JoinKind.LEFT, project(3, NUMBER), project(ROWS, literal(1), text(NUMBER)));

        assertThat(spilled(count(left))).containsExactly(ROWS + 2, ROWS + 2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCancelStopsASpillingOperatorAndFreesEverything(boolean joining) throws InterruptedException {
        PlanNode endless = project(1L << 40, text(NUMBER));
        PlanNode plan = joining
                ? join(JoinKind.INNER, project(1, text(NUMBER)), endless)
                : new PlanNode.Aggregate(endless, List.of(0), List.of());
        QueryContext context = QueryContext.of(settings(), Instant.EPOCH, List.of(), FileSystems.create(List.of()));
        try (BatchStream stream = new Execution(plan, context, false).stream()) {
            for (int waits = 0; !Files.exists(spillFolder()); waits++) {
                assertThat(waits).isLessThan(3000);
                Thread.sleep(10);
            }
            context.cancellation().cancel();
            assertThatThrownBy(stream::next).hasFieldOrPropertyWithValue("code", ErrorCode.CANCELLED);
        }
        assertThat(context.memory().used()).isZero();
        assertThat(spillFolder()).isEmptyDirectory();
    }

    /** The folder is made by the first spill. */
    private List<Object> spilled(PlanNode plan) {
        List<Object> row = RandomRows.run(plan, settings()).get(0);
        assertThat(spillFolder()).isEmptyDirectory();
        return row;
    }

    private Settings settings() {
        return Settings.DEFAULTS
                .with("threads", "3")
                .with("memory_limit", "10MB")
                .with("temp_directory", spillFolder().toString());
    }

    private Path spillFolder() {
        return folder.resolve("spill");
    }

    private static PlanNode join(JoinKind kind, PlanNode probe, PlanNode build) {
        return new PlanNode.Join(kind, probe, build, List.of(new JoinKey(0, 0, false)), Optional.empty());
    }

    /** Of all rows, and of those with a value in the first column. */
    private static PlanNode count(PlanNode input) {
        return new PlanNode.Aggregate(
                input, List.of(), List.of(call("count", false, Type.BIGINT), call("count", false, Type.BIGINT, 0)));
    }

    private static AggregateCall call(String name, boolean distinct, Type type, Integer... arguments) {
        return new AggregateCall(name, List.of(arguments), distinct, OptionalInt.empty(), type);
    }

    private static PlanNode project(long rows, Expression... columns) {
        return new PlanNode.Project(RandomRows.series(rows, 1), List.of(columns));
    }

    private static Expression text(Expression value) {
        return Expressions.cast(value, Type.VARCHAR);
    }

    private static Expression literal(long value) {
        return new Literal(value, Type.BIGINT);
    }
}
