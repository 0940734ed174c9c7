package dev.tarn.engine.planner.binding;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.engine.planner.rules.Predicates;
import dev.tarn.engine.planner.rules.Subqueries;
import dev.tarn.engine.planner.rules.Subquery;
import dev.tarn.engine.planner.typing.Literals;
import dev.tarn.engine.planner.typing.Logic;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexLiteral;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.SqlTypeName;

/** Lowers expressions over one input. Each subquery joins more columns to that input, after those that it has. */
final class ScalarLowering {
    private final List<Type> types;
    private final Subqueries subqueries;

    ScalarLowering(PlanNode input) {
        this.types = input.types();
        this.subqueries = new Subqueries(input);
    }

    /** The plain conjuncts come first, so that subqueries see only the rows that pass them. */
    static PlanNode filter(PlanNode input, RexNode condition) {
        ScalarLowering scalars = new ScalarLowering(input);
        List<RexNode> conjuncts = new ArrayList<>();
        addConjuncts(condition, conjuncts);
        scalars.subqueries.keep(Predicates.and(conjuncts.stream()
                .filter(conjunct -> !hasSubquery(conjunct))
                .map(conjunct -> Logic.condition(scalars.lower(conjunct)))
                .toList()));
        conjuncts.stream().filter(ScalarLowering::hasSubquery).forEach(scalars::keep);
        return Plans.project(scalars.input(), Plans.columns(input));
    }

    /** The outermost ones. */
    static List<RexNode> subqueriesIn(RexNode node) {
        if (!(node instanceof RexCall call)) {
            return List.of();
        }
        return call.getOperator() instanceof ConvertedSubquery
                ? List.of(call)
                : call.getOperands().stream()
                        .flatMap(operand -> subqueriesIn(operand).stream())
                        .toList();
    }

    private static boolean hasSubquery(RexNode node) {
        return !subqueriesIn(node).isEmpty();
    }

    /** A column of Calcite's NULL type holds only NULLs, whatever type it was given in the plan. */
    static Operand operand(Expression value, RelDataType type) {
        return type.getSqlTypeName() == SqlTypeName.NULL ? Operand.untypedNull() : Operand.of(value);
    }

    /** The input, with the columns of the subqueries so far. */
    PlanNode input() {
        return subqueries.plan();
    }

    Operand lower(RexNode node) {
        if (node instanceof RexInputRef column) {
            return operand(new ColumnRef(column.getIndex(), types.get(column.getIndex())), column.getType());
        }
        if (node instanceof RexLiteral literal) {
            // Calcite writes the TRUE of a cross join, and the 0 that count(*) is computed over.
            return Operand.of(literal.isAlwaysTrue() ? Expressions.TRUE : Literals.exact(BigDecimal.ZERO));
        }
        if (!(node instanceof RexCall call)) {
            throw TarnException.notSupported("this use of a column of an enclosing query");
        }
        List<Operand> operands = call.getOperands().stream().map(this::lower).toList();
        if (call.getOperator() instanceof ScalarOperator operator) {
            return operator.apply(operands);
        }
        if (call.getOperator() instanceof ConvertedSubquery converted) {
            Subquery subquery = subquery(converted, operands);
            boolean isValue = converted.operator().equals(SubqueryOperator.VALUE);
            return operand(isValue ? subqueries.value(subquery) : subqueries.mark(subquery), call.getType());
        }
        if (call.getOperator() instanceof WindowOperator) {
            throw WindowRewriter.misplaced();
        }
        if (call.getKind() == SqlKind.IS_TRUE) {
            // Calcite writes this around the condition of FILTER, which keeps only the TRUE rows anyway.
            return operands.get(0);
        }
        throw new IllegalStateException("Calcite wrote an unexpected expression: " + call);
    }

    private void keep(RexNode conjunct) {
        boolean negated = isCallOf(conjunct, ScalarOperator.NOT);
        RexNode term = negated ? ((RexCall) conjunct).getOperands().get(0) : conjunct;
        if (term instanceof RexCall call
                && call.getOperator() instanceof ConvertedSubquery converted
                && (converted.operator().equals(SubqueryOperator.EXISTS) || (converted.valueCount() > 0 && !negated))) {
            List<Operand> operands =
                    call.getOperands().stream().map(this::lower).toList();
            subqueries.keepWhere(subquery(converted, operands), !negated);
        } else {
            subqueries.keep(Logic.condition(lower(conjunct)));
        }
    }

    /** The compared values become captures too, after the others. */
    private static Subquery subquery(ConvertedSubquery converted, List<Operand> operands) {
        PlanNode plan = Lowering.lower(converted.query());
        List<Expression> captures = new ArrayList<>();
        operands.stream().skip(converted.valueCount()).forEach(operand -> captures.add(operand.expression()));
        List<Operand> values = new ArrayList<>();
        for (Operand value : operands.subList(0, converted.valueCount())) {
            Type type = value.type();
            values.add(type == null ? value : Operand.of(Subqueries.capture(captures.size(), type)));
            captures.add(value.expression());
        }
        Optional<Expression> test = values.isEmpty()
                ? Optional.empty()
                : Optional.of(converted.operator().test(values, Lowering.columns(converted.query(), plan)));
        return new Subquery(plan, captures, test);
    }

    private static void addConjuncts(RexNode condition, List<RexNode> conjuncts) {
        if (isCallOf(condition, ScalarOperator.AND) || isCallOf(condition, ScalarRewriter.CONDITION)) {
            ((RexCall) condition).getOperands().forEach(term -> addConjuncts(term, conjuncts));
        } else {
            conjuncts.add(condition);
        }
    }

    private static boolean isCallOf(RexNode node, ScalarOperator operator) {
        return node instanceof RexCall call && call.getOperator().equals(operator);
    }
}
