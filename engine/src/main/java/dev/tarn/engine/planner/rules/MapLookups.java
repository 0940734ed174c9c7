package dev.tarn.engine.planner.rules;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.Table;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Tells a format the key of a scanned map in which nothing but that one string is ever looked up. */
final class MapLookups {
    private MapLookups() {}

    /** The scan, which gives these expressions and nothing else their columns. */
    static PlanNode.Scan restrict(PlanNode.Scan scan, List<Expression> outputs) {
        List<Expression> all = new ArrayList<>(scan.filters());
        outputs.forEach(output -> all.add(Expressions.remap(output, scan.columns()::get)));
        Map<Integer, Bytes> keys = new HashMap<>();
        BitSet otherUses = new BitSet();
        all.forEach(expression -> visit(expression, keys, otherUses));
        keys.keySet().removeIf(otherUses::get);
        if (keys.isEmpty()) {
            return scan;
        }
        Table table = scan.table();
        Table restricted = new Table(
                table.name(),
                table.dataColumns(),
                table.partitions(),
                table.format().forMapKeys(keys));
        return new PlanNode.Scan(restricted, scan.columns(), scan.filters());
    }

    private static void visit(Expression expression, Map<Integer, Bytes> keys, BitSet otherUses) {
        List<Expression> operands = Expressions.children(expression);
        if (expression instanceof ColumnRef column) {
            otherUses.set(column.index());
        } else if (StructTrimmer.isLookup(expression)
                && operands.get(0) instanceof ColumnRef map
                && map.type().kind() == Kind.MAP
                && operands.get(1) instanceof Literal key
                && key.type().equals(map.type().itemType(0))
                && key.type().equals(Type.VARCHAR)
                && key.value() instanceof Bytes text) {
            if (!keys.computeIfAbsent(map.index(), unused -> text).equals(text)) {
                otherUses.set(map.index());
            }
        } else {
            operands.forEach(operand -> visit(operand, keys, otherUses));
        }
    }
}
