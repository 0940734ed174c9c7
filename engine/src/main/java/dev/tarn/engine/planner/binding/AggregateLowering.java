package dev.tarn.engine.planner.binding;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.engine.planner.typing.Calls;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.function.Signature;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.apache.calcite.rel.logical.LogicalAggregate;
import org.apache.calcite.util.ImmutableBitSet;

/** Lowers GROUP BY. Several grouping sets become a union of one aggregation each. */
final class AggregateLowering {
    private static final int MAX_GROUPING_SETS = 256;

    private final LogicalAggregate aggregate;
    private final List<Operand> columns;
    private final List<Expression> inputs;

    private AggregateLowering(LogicalAggregate aggregate, PlanNode input) {
        this.aggregate = aggregate;
        this.columns = Lowering.columns(aggregate.getInput(), input);
        this.inputs = new ArrayList<>(Plans.columns(input));
    }

    static PlanNode lower(LogicalAggregate aggregate, PlanNode input) {
        if (aggregate.getGroupSets().size() > MAX_GROUPING_SETS) {
            throw new TarnException(
                    ErrorCode.LIMIT_EXCEEDED, "GROUP BY may have at most " + MAX_GROUPING_SETS + " grouping sets");
        }
        return Plans.unionAll(aggregate.getGroupSets().stream()
                .map(set -> new AggregateLowering(aggregate, input).lower(set, input))
                .toList());
    }

    private PlanNode lower(ImmutableBitSet set, PlanNode input) {
        List<Expression> outputs = new ArrayList<>();
        for (int key : aggregate.getGroupSet()) {
            Type type = inputs.get(key).type();
            outputs.add(set.get(key) ? new ColumnRef(set.indexOf(key), type) : new Literal(null, type));
        }
        List<AggregateCall> calls = new ArrayList<>();
        for (var call : aggregate.getAggCallList()) {
            String name = call.getAggregation().getName();
            if (name.equals(AggregateOperator.GROUPING)) {
                outputs.add(grouping(call.getArgList(), set));
                continue;
            }
            List<Operand> operands =
                    call.getArgList().stream().map(columns::get).toList();
            Signature signature = Calls.aggregate(name, operands);
            List<Integer> arguments = Operand.as(operands, signature.argumentTypes()).stream()
                    .map(argument -> Plans.indexOrAdd(inputs, argument))
                    .toList();
            OptionalInt filter = call.hasFilter() ? OptionalInt.of(call.filterArg) : OptionalInt.empty();
            outputs.add(new ColumnRef(set.cardinality() + calls.size(), signature.returnType()));
            calls.add(new AggregateCall(name, arguments, call.isDistinct(), filter, signature.returnType()));
        }
        return Plans.project(new PlanNode.Aggregate(Plans.project(input, inputs), set.toList(), calls), outputs);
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
