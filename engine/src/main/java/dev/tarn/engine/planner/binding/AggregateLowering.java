package dev.tarn.engine.planner.binding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.engine.planner.typing.Calls;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.When;
import dev.tarn.execution.function.Signature;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.hint.RelHint;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers GROUP BY. */
final class AggregateLowering {
    private static final int MAX_GROUPING_SETS = 256;

    private final LogicalAggregate aggregate;
    private final List<ImmutableBitSet> sets;
    private final List<Operand> columns;
    private final List<Expression> inputs;

    private AggregateLowering(LogicalAggregate aggregate, PlanNode input) {
        this.aggregate = aggregate;
        this.sets = aggregate.getHints().get(0).listOptions.stream()
                .map(position -> aggregate.getGroupSets().get(Integer.parseInt(position)))
                .toList();
        this.columns = Lowering.columns(aggregate.getInput(), input);
        this.inputs = new ArrayList<>(Plans.columns(input));
    }

    /** Calcite's node takes no set twice, so a hint lists them as written, by their positions in it. */
    static RelNode algebra(
            RelNode input,
            ImmutableBitSet keys,
            List<ImmutableBitSet> sets,
            List<org.apache.calcite.rel.core.AggregateCall> calls) {
        if (sets.size() > MAX_GROUPING_SETS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "GROUP BY may have at most " + MAX_GROUPING_SETS + " grouping sets");
        }
        List<ImmutableBitSet> distinct = ImmutableBitSet.ORDERING.sortedCopy(Set.copyOf(sets));
        RelHint written = RelHint.builder("sets")
                .hintOptions(sets.stream()
                        .map(set -> String.valueOf(distinct.indexOf(set)))
                        .toList())
                .build();
        return LogicalAggregate.create(input, List.of(written), keys, distinct, calls);
    }

    static PlanNode lower(LogicalAggregate aggregate, PlanNode input) {
        return new AggregateLowering(aggregate, input).lower(input);
    }

    private PlanNode lower(PlanNode input) {
        List<Integer> keys = aggregate.getGroupSet().toList();
        List<Expression> outputs = new ArrayList<>();
        keys.forEach(
                key -> outputs.add(new ColumnRef(outputs.size(), inputs.get(key).type())));
        int callCount = (int) aggregate.getAggCallList().stream()
                .filter(call -> !call.getAggregation().getName().equals(AggregateOperator.GROUPING))
                .count();
        Expression setNumber = new ColumnRef(keys.size() + callCount, Type.INTEGER);
        List<AggregateCall> calls = new ArrayList<>();
        for (var call : aggregate.getAggCallList()) {
            String name = call.getAggregation().getName();
            if (name.equals(AggregateOperator.GROUPING)) {
                outputs.add(grouping(call.getArgList(), setNumber));
                continue;
            }
            List<Operand> operands =
                    call.getArgList().stream().map(columns::get).toList();
            Signature signature = Calls.aggregate(name, operands);
            List<Integer> arguments = Operand.as(operands, signature.argumentTypes()).stream()
                    .map(argument -> Plans.indexOrAdd(inputs, argument))
                    .toList();
            OptionalInt filter = call.hasFilter() ? OptionalInt.of(call.filterArg) : OptionalInt.empty();
            outputs.add(new ColumnRef(keys.size() + calls.size(), signature.returnType()));
            calls.add(new AggregateCall(name, arguments, call.isDistinct(), filter, signature.returnType()));
        }
        return Plans.project(bySets(new PlanNode.Aggregate(Plans.project(input, inputs), keys, calls)), outputs);
    }

    private PlanNode bySets(PlanNode.Aggregate finest) {
        if (sets.size() == 1) {
            return finest;
        }
        PlanNode.GroupingSets node = new PlanNode.GroupingSets(
                finest,
                sets.stream()
                        .map(set -> set.toList().stream()
                                .map(finest.keys()::indexOf)
                                .toList())
                        .toList());
        return finest.keys().isEmpty() ? Plans.unionAll(List.copyOf(node.branches())) : node;
    }

    private Expression grouping(List<Integer> keys, Expression setNumber) {
        List<When> branches = new ArrayList<>();
        for (int number = 1; number < sets.size(); number++) {
            Expression isSet = new Compare(Comparison.EQUAL, setNumber, new Literal((long) number, Type.INTEGER));
            branches.add(new When(isSet, grouping(keys, sets.get(number))));
        }
        Expression first = grouping(keys, sets.get(0));
        return branches.isEmpty() ? first : new Case(branches, first);
    }

    /** A bit for each argument, the last one lowest, that is set if the set leaves that key out. */
    private Expression grouping(List<Integer> keys, ImmutableBitSet set) {
        if (keys.isEmpty()
                || keys.size() >= Integer.SIZE
                || !aggregate.getGroupSet().asSet().containsAll(keys)) {
            throw new TarnException(ErrorCode.INVALID_QUERY, "grouping takes 1 to 31 of the keys in GROUP BY");
        }
        long bits = 0;
        for (int key : keys) {
            bits = bits << 1 | (set.get(key) ? 0 : 1);
        }
        return new Literal(bits, Type.INTEGER);
    }
}
