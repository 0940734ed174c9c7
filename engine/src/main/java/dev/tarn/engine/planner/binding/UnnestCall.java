package dev.tarn.engine.planner.binding;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.nested.Elements;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.expression.NestedExpressions;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The first term of the ON clause that {@link Unnests} gives an UNNEST. Its operands are the arrays and maps. */
final class UnnestCall extends ScalarOperator {
    private final List<String> aliases;
    private final boolean withOrdinality;

    UnnestCall(List<String> aliases, boolean withOrdinality) {
        super("UNNEST", operands -> Operand.of(Expressions.TRUE));
        this.aliases = aliases;
        this.withOrdinality = withOrdinality;
    }

    /** The columns that it gives for operands of these types, as a relation without rows. */
    BoundQuery relation(List<Type> containers) {
        for (Type type : containers) {
            if (type.kind() != Kind.ARRAY && type.kind() != Kind.MAP) {
                throw new TarnException(
                        ErrorCode.TYPE_MISMATCH,
                        "UNNEST takes arrays and maps, not " + type
                                + (type.kind() == Kind.VARCHAR ? ". For JSON, write CAST(... AS ARRAY(JSON))" : ""));
            }
        }
        List<Expression> outputs = outputs(containers, 0);
        List<String> names = new ArrayList<>(aliases);
        for (Expression output : outputs.subList(names.size(), outputs.size())) {
            names.add(output instanceof Call field ? fieldName(field) : BoundQuery.defaultName(names.size()));
        }
        return new BoundQuery(
                names,
                new PlanNode.Values(outputs.stream().map(Expression::type).toList(), List.of()));
    }

    /** Its columns, over those that {@link PlanNode.Unnest} adds from {@code first} on. The aliases say if structs are expanded. */
    List<Expression> outputs(List<Type> containers, int first) {
        List<Expression> whole = new ArrayList<>();
        List<Expression> expanded = new ArrayList<>();
        for (Type container : containers) {
            for (Type type : Elements.typesOf(List.of(container))) {
                Expression element = new ColumnRef(first + whole.size(), type);
                whole.add(element);
                if (container.kind() == Kind.ARRAY && type.kind() == Kind.STRUCT) {
                    IntStream.range(0, type.children().size())
                            .forEach(i -> expanded.add(NestedExpressions.field(element, i)));
                } else {
                    expanded.add(element);
                }
            }
        }
        if (withOrdinality) {
            Expression ordinal = new ColumnRef(first + whole.size(), Type.BIGINT);
            whole.add(ordinal);
            expanded.add(ordinal);
        }
        if (aliases.size() == whole.size()) {
            return whole;
        }
        if (aliases.isEmpty() || aliases.size() == expanded.size()) {
            return expanded;
        }
        throw new TarnException(
                ErrorCode.INVALID_QUERY,
                "The list " + aliases + " names " + aliases.size() + " columns, but UNNEST gives " + whole.size()
                        + (expanded.size() == whole.size()
                                ? ""
                                : ", or " + expanded.size() + " with a column for each field"));
    }

    private static String fieldName(Call field) {
        Long index = (Long) requireNonNull(((Literal) field.arguments().get(1)).value());
        return field.arguments().get(0).type().children().get(index.intValue()).name();
    }
}
