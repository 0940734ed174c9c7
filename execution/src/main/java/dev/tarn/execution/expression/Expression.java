package dev.tarn.execution.expression;

import dev.tarn.core.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A scalar expression. Nothing is coerced implicitly: where types must agree, the planner has put a {@link Cast}. */
public sealed interface Expression {
    Type type();

    /** An expression whose type is BOOLEAN. */
    sealed interface Condition extends Expression {
        @Override
        default Type type() {
            return Type.BOOLEAN;
        }
    }

    record ColumnRef(int index, Type type) implements Expression {}

    /** Holds a single value: see {@link dev.tarn.core.type.Values}. */
    record Literal(@Nullable Object value, Type type) implements Expression {}

    /** A {@code ?}, numbered from 0. */
    record Parameter(int index, Type type) implements Expression {}

    /** A function or an arithmetic operator, with arguments of the types that its resolved signature asks for. */
    record Call(String function, List<Expression> arguments, Type type) implements Expression {}

    /** An argument of a {@link Call}, with the type of its body. The body may name columns as well as variables. */
    record Lambda(List<String> parameters, Expression body) implements Expression {
        @Override
        public Type type() {
            return body.type();
        }
    }

    /** A parameter of the nearest {@link Lambda} around it that has one of this name. */
    record Variable(String name, Type type) implements Expression {}

    record Cast(Expression value, Type type) implements Expression {}

    /** NULL for each row on which the value fails because of bad data. {@code try_cast} is a Try around a Cast. */
    record Try(Expression value) implements Expression {
        @Override
        public Type type() {
            return value.type();
        }
    }

    /** Evaluates a result only on the rows that reach it. */
    record Case(List<When> branches, Expression otherwise) implements Expression {
        @Override
        public Type type() {
            return otherwise.type();
        }
    }

    record When(Expression condition, Expression result) {}

    /** Evaluates a value only on the rows where those before it are NULL. */
    record Coalesce(List<Expression> values) implements Expression {
        @Override
        public Type type() {
            return values.get(0).type();
        }
    }

    record Compare(Comparison comparison, Expression left, Expression right) implements Condition {}

    enum Comparison {
        EQUAL,
        NOT_EQUAL,
        LESS,
        LESS_OR_EQUAL,
        GREATER,
        GREATER_OR_EQUAL,
        /** IS NOT DISTINCT FROM, which is never NULL. */
        IDENTICAL
    }

    record In(Expression value, List<Expression> candidates) implements Condition {}

    record IsNull(Expression value) implements Condition {}

    record Not(Expression value) implements Condition {}

    /** Evaluates a term only on the rows that those before it left undecided. */
    record And(List<Expression> terms) implements Condition {}

    /** Evaluates a term only on the rows that those before it left undecided. */
    record Or(List<Expression> terms) implements Condition {}
}
