package dev.tarn.execution.plan;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An operator of a physical plan, which is a tree: no instance stands in it twice. Columns are named by position. */
public sealed interface PlanNode {
    List<Type> types();

    List<PlanNode> inputs();

    sealed interface Leaf extends PlanNode {
        @Override
        default List<PlanNode> inputs() {
            return List.of();
        }
    }

    /** An operator with one input, whose columns it keeps unless it says otherwise. */
    sealed interface Unary extends PlanNode {
        PlanNode input();

        @Override
        default List<Type> types() {
            return input().types();
        }

        @Override
        default List<PlanNode> inputs() {
            return List.of(input());
        }
    }

    /**
     * Gives exactly the rows that pass all filters, in the order of the table's files.
     *
     * @param columns the output, as indexes into {@link Table#columns()}
     * @param filters conjuncts over {@link Table#columns()}, whether or not those are in the output
     */
    record Scan(Table table, List<Integer> columns, List<Expression> filters) implements Leaf {
        @Override
        public List<Type> types() {
            return pick(Column.types(table.columns()), columns);
        }
    }

    /** Rows of expressions that name no column. */
    record Values(List<Type> types, List<List<Expression>> rows) implements Leaf {}

    /** The BIGINTs from start up to, but without, stop. The three are BIGINT expressions that name no column. */
    record Series(Expression start, Expression stop, Expression step) implements Leaf {
        @Override
        public List<Type> types() {
            return List.of(Type.BIGINT);
        }
    }

    record Filter(PlanNode input, Expression condition) implements Unary {}

    record Project(PlanNode input, List<Expression> expressions) implements Unary {
        @Override
        public List<Type> types() {
            return expressions.stream().map(Expression::type).toList();
        }
    }

    /** Gives the keys and then the aggregates. With no keys it gives one row, even for no input. */
    record Aggregate(PlanNode input, List<Integer> keys, List<AggregateCall> calls) implements Unary {
        @Override
        public List<Type> types() {
            List<Type> types = new ArrayList<>(pick(input.types(), keys));
            calls.forEach(call -> types.add(call.type()));
            return types;
        }
    }

    record Sort(PlanNode input, List<SortKey> keys) implements Unary {}

    /** The first rows in sorted order. */
    record TopN(PlanNode input, List<SortKey> keys, long count) implements Unary {}

    /** For an OFFSET alone, the count is {@link Long#MAX_VALUE}. */
    record Limit(PlanNode input, long offset, long count) implements Unary {}

    /** The inputs have the same types. */
    record UnionAll(List<PlanNode> inputs) implements PlanNode {
        @Override
        public List<Type> types() {
            return inputs.get(0).types();
        }
    }

    /**
     * Holds the build side in a hash table and streams the probe side past it. With no keys every pair is tried. The
     * build side's key values prune the scans of the probe side.
     *
     * @param condition what a match needs besides the keys, over the probe columns and then the build columns
     */
    record Join(JoinKind kind, PlanNode probe, PlanNode build, List<JoinKey> keys, Optional<Expression> condition)
            implements PlanNode {
        @Override
        public List<Type> types() {
            List<Type> types = new ArrayList<>(probe.types());
            types.addAll(
                    switch (kind) {
                        case INNER, LEFT, RIGHT, FULL -> build.types();
                        case SEMI, ANTI -> List.<Type>of();
                        case MARK, MARK_IN -> List.of(Type.BOOLEAN);
                    });
            return types;
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(probe, build);
        }
    }

    private static List<Type> pick(List<Type> types, List<Integer> indexes) {
        return indexes.stream().map(types::get).toList();
    }
}
