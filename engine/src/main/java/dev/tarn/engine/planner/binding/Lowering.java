package dev.tarn.engine.planner.binding;

import com.google.common.math.LongMath;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.engine.planner.rules.Ranks;
import dev.tarn.engine.planner.typing.Literals;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelFieldCollation;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.SetOp;
import org.apache.calcite.rel.core.TableScan;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.rel.logical.LogicalFilter;
import org.apache.calcite.rel.logical.LogicalJoin;
import org.apache.calcite.rel.logical.LogicalProject;
import org.apache.calcite.rel.logical.LogicalSort;
import org.apache.calcite.rel.logical.LogicalValues;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.jspecify.annotations.Nullable;

/** Calcite's relational algebra as Tarn's operators. */
final class Lowering {
    /** Stands around the count of a FETCH that keeps ties. */
    static final ScalarOperator WITH_TIES = new ScalarOperator("WITH TIES", operands -> operands.get(0));

    private Lowering() {}

    static PlanNode lower(RelNode rel) {
        if (rel instanceof TableScan scan) {
            return scan.getTable().unwrapOrThrow(Relations.Source.class).plan();
        } else if (rel instanceof LogicalValues) {
            return oneRow();
        } else if (rel instanceof LogicalProject project) {
            return WindowLowering.project(lower(project.getInput()), project.getProjects());
        } else if (rel instanceof LogicalFilter filter) {
            return ScalarLowering.filter(lower(filter.getInput()), filter.getCondition());
        } else if (rel instanceof LogicalJoin join && UnnestLowering.isUnnest(join)) {
            return UnnestLowering.lower(join, lower(join.getLeft()));
        } else if (rel instanceof LogicalJoin join) {
            return JoinLowering.lower(join, lower(join.getLeft()), lower(join.getRight()));
        } else if (rel instanceof LogicalAggregate aggregate) {
            return AggregateLowering.lower(aggregate, lower(aggregate.getInput()));
        } else if (rel instanceof LogicalSort sort) {
            return sort(sort);
        } else if (rel instanceof SetOp operation) {
            return setOperation(operation);
        }
        throw TarnException.notSupported("this query, which needs the operator " + rel.getRelTypeName());
    }

    /** The columns of a lowered relation. */
    static List<Operand> columns(RelNode rel, PlanNode lowered) {
        List<Expression> columns = Plans.columns(lowered);
        return rel.getRowType().getFieldList().stream()
                .map(field -> ScalarLowering.operand(columns.get(field.getIndex()), field.getType()))
                .toList();
    }

    /** What Calcite puts in place of a missing FROM. It has one column. */
    private static PlanNode oneRow() {
        Literal zero = Literals.exact(BigDecimal.ZERO);
        return new PlanNode.Values(List.of(zero.type()), List.of(List.of(zero)));
    }

    private static PlanNode sort(LogicalSort sort) {
        PlanNode plan = lower(sort.getInput());
        List<SortKey> keys = sort.getCollation().getFieldCollations().stream()
                .map(key -> new SortKey(
                        key.getFieldIndex(),
                        key.getDirection().isDescending(),
                        key.nullDirection == RelFieldCollation.NullDirection.FIRST))
                .toList();
        if (sort.fetch instanceof RexCall ties && !keys.isEmpty()) {
            long offset = count(sort.offset, 0);
            long count = count(ties, 0);
            PlanNode kept = Ranks.upToPeersOf(count == 0 ? 0 : LongMath.saturatedAdd(offset, count), plan, keys);
            return new PlanNode.Limit(new PlanNode.Sort(kept, keys), offset, Long.MAX_VALUE);
        }
        if (!keys.isEmpty()) {
            plan = new PlanNode.Sort(plan, keys);
        }
        return sort.offset == null && sort.fetch == null
                ? plan
                : new PlanNode.Limit(plan, count(sort.offset, 0), count(sort.fetch, Long.MAX_VALUE));
    }

    private static long count(@Nullable RexNode count, long absent) {
        if (count instanceof RexCall ties) {
            return count(ties.getOperands().get(0), absent);
        }
        return count == null ? absent : RexLiteral.numberValue(count).longValue();
    }

    private static PlanNode setOperation(SetOp operation) {
        List<Type> types = operation.getRowType().getFieldList().stream()
                .map(field -> CalciteTypes.standIn(field.getType()).expression().type())
                .toList();
        List<PlanNode> inputs = operation.getInputs().stream()
                .map(input -> lowerAs(input, types))
                .toList();
        if (operation.kind == SqlKind.UNION) {
            PlanNode union = Plans.unionAll(inputs);
            return operation.all ? union : Plans.distinct(union);
        }
        JoinKind kind = operation.kind == SqlKind.INTERSECT ? JoinKind.SEMI : JoinKind.ANTI;
        if (!operation.all) {
            return Plans.distinct(bySameRows(kind, inputs.get(0), inputs.get(1)));
        }
        PlanNode copies = bySameRows(kind, Ranks.numberedCopies(inputs.get(0)), Ranks.numberedCopies(inputs.get(1)));
        return Plans.project(copies, Plans.columns(inputs.get(0)));
    }

    private static PlanNode bySameRows(JoinKind kind, PlanNode left, PlanNode right) {
        List<Type> types = left.types();
        List<Expression> sameRow = IntStream.range(0, types.size())
                .<Expression>mapToObj(i -> new Compare(
                        Comparison.IDENTICAL,
                        new ColumnRef(i, types.get(i)),
                        new ColumnRef(types.size() + i, types.get(i))))
                .toList();
        return Plans.join(kind, left, right, sameRow);
    }

    private static PlanNode lowerAs(RelNode rel, List<Type> types) {
        PlanNode plan = lower(rel);
        return Plans.project(plan, Operand.as(columns(rel, plan), types));
    }
}
