package dev.tarn.engine.planner.binding;

import dev.tarn.engine.planner.rules.Plans;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.calcite.rex.RexBuilder;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;

/** Takes the window functions and QUALIFY out of a projection, and puts operators for them beneath it. */
final class WindowLowering {
    /** A call, with the keys of the sort that it needs. The columns are those of {@link #inputs}. */
    private record Bound(RexNode node, List<SortKey> keys, WindowCall call) {}

    private final List<Expression> inputs;
    private final Map<RexNode, Integer> results = new HashMap<>();

    private WindowLowering(PlanNode input) {
        this.inputs = new ArrayList<>(Plans.columns(input));
    }

    /** The projection of an input, whether or not it has windows. */
    static PlanNode project(PlanNode input, List<RexNode> outputs) {
        Set<RexCall> calls = new LinkedHashSet<>();
        outputs.forEach(output -> collect(output, calls));
        WindowLowering windows = new WindowLowering(input);
        PlanNode plan = calls.isEmpty() ? input : windows.compute(input, calls);
        List<RexNode> scalars = new ArrayList<>(calls.isEmpty() ? outputs : windows.withResults(outputs));
        for (int i = 0; i < scalars.size(); i++) {
            if (scalars.get(i) instanceof RexCall call && call.getOperator().equals(WindowRewriter.QUALIFY)) {
                plan = ScalarLowering.filter(plan, call.getOperands().get(0));
                scalars.set(i, new RexBuilder(CalciteTypes.FACTORY).makeLiteral(true));
            }
        }
        ScalarLowering lowering = new ScalarLowering(plan);
        List<Expression> expressions = scalars.stream()
                .map(scalar -> lowering.lower(scalar).expression())
                .toList();
        return new PlanNode.Project(lowering.input(), expressions);
    }

    private static void collect(RexNode node, Set<RexCall> calls) {
        if (node instanceof RexCall call) {
            if (call.getOperator() instanceof WindowOperator) {
                calls.add(call);
            } else {
                call.getOperands().forEach(operand -> collect(operand, calls));
            }
        }
    }

    /** The longest keys come first, and each sort also serves the calls whose keys are the first of its own. */
    private PlanNode compute(PlanNode input, Set<RexCall> calls) {
        ScalarLowering scalars = new ScalarLowering(input);
        List<Bound> pending = new ArrayList<>();
        calls.forEach(call -> pending.add(bind(call, scalars)));
        pending.sort(Comparator.comparingInt(bound -> -bound.keys().size()));
        PlanNode plan = Plans.project(scalars.input(), inputs);
        while (!pending.isEmpty()) {
            List<SortKey> keys = pending.get(0).keys();
            List<Bound> served = pending.stream()
                    .filter(bound ->
                            bound.keys().equals(keys.subList(0, bound.keys().size())))
                    .toList();
            pending.removeAll(served);
            served.forEach(bound -> results.put(bound.node(), inputs.size() + results.size()));
            plan = new PlanNode.Window(
                    plan, keys, served.stream().map(Bound::call).toList(), Long.MAX_VALUE);
        }
        return plan;
    }

    private Bound bind(RexCall node, ScalarLowering scalars) {
        WindowShape shape = ((WindowOperator) node.getOperator()).shape();
        List<Operand> operands = node.getOperands().stream().map(scalars::lower).toList();
        List<Integer> columns = shape.keys(operands).stream()
                .map(key -> Plans.indexOrAdd(inputs, key.expression()))
                .toList();
        List<SortKey> keys = new ArrayList<>();
        columns.stream()
                .limit(shape.partitionCount())
                .distinct()
                .sorted()
                .forEach(column -> keys.add(new SortKey(column, false, false)));
        int partitionKeys = keys.size();
        for (SortKey key : shape.order()) {
            keys.add(new SortKey(
                    columns.get(shape.partitionCount() + key.column()), key.descending(), key.nullsFirst()));
        }
        return new Bound(
                node, keys, shape.bind(operands, partitionKeys, keys.size()).mapOperands(this::asColumn));
    }

    private Expression asColumn(Expression value) {
        return value instanceof Literal ? value : new ColumnRef(Plans.indexOrAdd(inputs, value), value.type());
    }

    private List<RexNode> withResults(List<RexNode> outputs) {
        return new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                Integer column = results.get(call);
                return column == null ? super.visitCall(call) : new RexInputRef(column, call.getType());
            }
        }.apply(outputs);
    }
}
