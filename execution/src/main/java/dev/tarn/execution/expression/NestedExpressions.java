package dev.tarn.execution.expression;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.Cast;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.IsNull;
import dev.tarn.execution.expression.Expression.Lambda;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.Variable;
import dev.tarn.execution.expression.Expression.When;
import dev.tarn.execution.function.Casts;
import dev.tarn.execution.function.NestedOperator;
import java.util.List;
import java.util.stream.IntStream;

/** Builds the expressions on nested values that have no name in SQL, and reduces comparisons and casts to them. */
public final class NestedExpressions {
    private NestedExpressions() {}

    public static Expression field(Expression struct, int index) {
        return call(
                NestedOperator.FIELD,
                struct.type().itemType(index).orText(),
                struct,
                new Literal((long) index, Type.BIGINT));
    }

    public static Expression row(List<Expression> fields, Type type) {
        return new Call(NestedOperator.ROW.function(), fields, type);
    }

    /** What may be hashed and ordered in place of a value, which is the value itself unless it is nested. */
    public static Expression key(Expression value) {
        return value.type().isNested() ? call(NestedOperator.KEY, Type.BINARY, value) : value;
    }

    /** The same for {@code =}, under which a value that holds a NULL matches nothing. */
    public static Expression keyOrNull(Expression value) {
        return value.type().isNested() ? call(NestedOperator.KEY_OR_NULL, Type.BINARY, value) : value;
    }

    /** Bytes that order as ORDER BY orders a value of any type. */
    public static Expression sortKey(Expression value, boolean descending, boolean nullsFirst) {
        return call(
                NestedOperator.SORT_KEY,
                Type.BINARY,
                row(List.of(value), Type.row(List.of(value.type()))),
                descending ? Expressions.TRUE : Expressions.FALSE,
                nullsFirst ? Expressions.TRUE : Expressions.FALSE);
    }

    /** Undoes {@link #key}, for a key or for an array of them. */
    public static Expression fromKey(Expression key, Type type) {
        if (key.type().equals(type)) {
            return key;
        }
        if (!key.type().isNested()) {
            return call(NestedOperator.FROM_KEY, type, key);
        }
        Expression element = fromKey(new Variable("key", Type.BINARY), type.itemType(0));
        return new Call("transform", List.of(key, new Lambda(List.of("key"), element)), type);
    }

    /** Rewrites a comparison or an IN of nested values, whose bytes mean nothing to it. Anything else stays. */
    public static Expression comparingKeys(Expression test) {
        if (test instanceof In in && in.value().type().isNested()) {
            return Expressions.or(in.candidates().stream()
                    .map(candidate -> equal(in.value(), candidate))
                    .toList());
        }
        if (!(test instanceof Compare compare && compare.left().type().isNested())) {
            return test;
        }
        return switch (compare.comparison()) {
            case EQUAL -> equal(compare.left(), compare.right());
            case NOT_EQUAL -> new Not(call(NestedOperator.EQUAL, Type.BOOLEAN, compare.left(), compare.right()));
            default -> new Compare(compare.comparison(), key(compare.left()), key(compare.right()));
        };
    }

    /** The first term follows from the second, and gives a join something to hash. */
    private static Expression equal(Expression left, Expression right) {
        Expression equal = call(NestedOperator.EQUAL, Type.BOOLEAN, left, right);
        boolean mayJoin =
                Expressions.isDeterministic(equal) && !Expressions.isConstant(left) && !Expressions.isConstant(right);
        return mayJoin
                ? new And(List.of(new Compare(Comparison.EQUAL, keyOrNull(left), keyOrNull(right)), equal))
                : equal;
    }

    /** A cast between nested types of one shape, as a cast of each item. */
    static Expression castItems(Expression value, Type type) {
        Type from = value.type();
        return switch (type.kind()) {
            case ARRAY -> castEach("transform", value, 0, type);
            case MAP ->
                castEach(
                        "transform_values",
                        Casts.keepsSlots(from.itemType(0), type.itemType(0))
                                ? value
                                : castEach("transform_keys", value, 0, Type.map(type.itemType(0), from.itemType(1))),
                        1,
                        type);
            default -> castFields(value, type);
        };
    }

    private static Expression castEach(String function, Expression value, int child, Type type) {
        List<Column> items = value.type().children();
        Expression item =
                new Variable(items.get(child).name(), items.get(child).type().orText());
        Expression body = castItem(item, items.get(child).type(), type.itemType(child));
        return new Call(function, List.of(value, new Lambda(Column.names(items), body)), type);
    }

    private static Expression castFields(Expression struct, Type type) {
        if (!Expressions.children(struct).isEmpty()) {
            // Inside an array, it is evaluated once and not for each field.
            Expression wrapped = Expressions.call("array_value", List.of(struct));
            return Expressions.call(
                    "subscript", List.of(castItems(wrapped, Type.array(type)), new Literal(1L, Type.BIGINT)));
        }
        List<Expression> fields = IntStream.range(0, type.children().size())
                .mapToObj(i -> castItem(field(struct, i), struct.type().itemType(i), type.itemType(i)))
                .toList();
        return new Case(List.of(new When(new IsNull(struct), new Literal(null, type))), row(fields, type));
    }

    private static Expression castItem(Expression item, Type from, Type to) {
        return from.equals(Type.UNKNOWN) ? new Literal(null, to) : from.equals(to) ? item : new Cast(item, to);
    }

    private static Expression call(NestedOperator operator, Type type, Expression... arguments) {
        return new Call(operator.function(), List.of(arguments), type);
    }
}
