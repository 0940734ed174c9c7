package dev.tarn.execution.plan;

import dev.tarn.core.nested.Elements;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** An operator of a physical plan, which is a tree: no instance stands in it twice. Columns are named by position. */
public sealed interface PlanNode {
    List<Type> types();

    List<PlanNode> inputs();

    /** The same operator over other inputs, which have the same columns. */
    PlanNode withInputs(List<PlanNode> others);

    sealed interface Leaf extends PlanNode {
        @Override
        default List<PlanNode> inputs() {
            return List.of();
        }

        @Override
        default PlanNode withInputs(List<PlanNode> others) {
            return this;
        }
    }

    /** An operator with one input, whose columns it keeps unless it says otherwise. */
    sealed interface Unary extends PlanNode {
        PlanNode input();

        PlanNode withInput(PlanNode other);

        @Override
        default PlanNode withInputs(List<PlanNode> others) {
            return withInput(others.get(0));
        }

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

    record Filter(PlanNode input, Expression condition) implements Unary {
        @Override
        public PlanNode withInput(PlanNode other) {
            return new Filter(other, condition);
        }
    }

    record Project(PlanNode input, List<Expression> expressions) implements Unary {
        @Override
        public PlanNode withInput(PlanNode other) {
            return new Project(other, expressions);
        }

        @Override
        public List<Type> types() {
            return expressions.stream().map(Expression::type).toList();
        }
    }

    /**
     * Repeats each row for the elements of some of its arrays and maps, and adds those, and then their position from 1.
     *
     * @param outer whether a row without elements is kept, with NULLs
     */
    record Unnest(PlanNode input, List<Integer> columns, boolean outer) implements Unary {
        @Override
        public PlanNode withInput(PlanNode other) {
            return new Unnest(other, columns, outer);
        }

        public List<Type> containers() {
            return pick(input.types(), columns);
        }

        @Override
        public List<Type> types() {
            List<Type> inputs = input.types();
            List<Type> types = new ArrayList<>(inputs);
            types.addAll(Elements.typesOf(pick(inputs, columns)));
            types.add(Type.BIGINT);
            return types;
        }
    }

    /** Gives the keys and then the aggregates. With no keys it gives one row, even for no input. */
    record Aggregate(PlanNode input, List<Integer> keys, List<AggregateCall> calls) implements Unary {
        @Override
        public Aggregate withInput(PlanNode other) {
            return new Aggregate(other, keys, calls);
        }

        @Override
        public List<Type> types() {
            List<Type> types = new ArrayList<>(pick(input.types(), keys));
            calls.forEach(call -> types.add(call.type()));
            return types;
        }
    }

    /**
     * Aggregates by several sets of keys in one pass. It gives the columns of {@code finest}, with NULL for each key that
     * a set leaves out, and then the number of the set.
     *
     * @param finest the aggregation by all keys, which need not be one of the sets
     * @param sets positions among those keys
     */
    record GroupingSets(Aggregate finest, List<List<Integer>> sets) implements Unary {
        @Override
        public PlanNode input() {
            return finest.input();
        }

        @Override
        public PlanNode withInput(PlanNode other) {
            return new GroupingSets(finest.withInput(other), sets);
        }

        @Override
        public List<Type> types() {
            List<Type> types = new ArrayList<>(finest.types());
            types.add(Type.INTEGER);
            return types;
        }

        /** For each set, its rows as a projection of an {@link Aggregate} of the input. */
        public List<Project> branches() {
            return IntStream.range(0, sets.size()).mapToObj(this::branch).toList();
        }

        private Project branch(int number) {
            List<Integer> set = sets.get(number);
            int keyCount = finest.keys().size();
            List<Expression> outputs = new ArrayList<>();
            for (Type type : finest.types()) {
                int column = outputs.size();
                int source = column < keyCount ? set.indexOf(column) : column - keyCount + set.size();
                outputs.add(source < 0 ? new Literal(null, type) : new ColumnRef(source, type));
            }
            outputs.add(new Literal((long) number, Type.INTEGER));
            return new Project(new Aggregate(input(), pick(finest.keys(), set), finest.calls()), outputs);
        }
    }

    record Sort(PlanNode input, List<SortKey> keys) implements Unary {
        @Override
        public PlanNode withInput(PlanNode other) {
            return new Sort(other, keys);
        }
    }

    /**
     * Gives its input's columns and then those of the calls, which share one sort.
     *
     * @param rankLimit if the one call is {@code row_number} or {@code rank}, rows for which it is greater may be left out;
     *     else {@link Long#MAX_VALUE}
     */
    record Window(PlanNode input, List<SortKey> keys, List<WindowCall> calls, long rankLimit) implements Unary {
        @Override
        public List<Type> types() {
            List<Type> types = new ArrayList<>(input.types());
            calls.forEach(call -> types.add(call.type()));
            return types;
        }

        @Override
        public PlanNode withInput(PlanNode other) {
            return new Window(other, keys, calls, rankLimit);
        }

        /** How many of the keys are in the PARTITION BY of every call. */
        public int partitionKeys() {
            return calls.stream().mapToInt(WindowCall::partitionKeys).min().orElse(0);
        }

        /** Whether all calls are partitioned by a column, so that a filter on it keeps or drops whole partitions. */
        public boolean isPartitionedBy(int column) {
            return keys.stream().limit(partitionKeys()).anyMatch(key -> key.column() == column);
        }
    }

    /** The first rows in sorted order. */
    record TopN(PlanNode input, List<SortKey> keys, long count) implements Unary {
        @Override
        public PlanNode withInput(PlanNode other) {
            return new TopN(other, keys, count);
        }
    }

    /** For an OFFSET alone, the count is {@link Long#MAX_VALUE}. */
    record Limit(PlanNode input, long offset, long count) implements Unary {
        @Override
        public PlanNode withInput(PlanNode other) {
            return new Limit(other, offset, count);
        }
    }

    /** The inputs have the same types. */
    record UnionAll(List<PlanNode> inputs) implements PlanNode {
        @Override
        public List<Type> types() {
            return inputs.get(0).types();
        }

        @Override
        public PlanNode withInputs(List<PlanNode> others) {
            return new UnionAll(others);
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
            List<Type> types = new ArrayList<>(kind.givesBuildRows() ? build.types() : probe.types());
            types.addAll(
                    switch (kind) {
                        case INNER, LEFT, RIGHT, FULL -> build.types();
                        case SEMI, ANTI, BUILD_SEMI, BUILD_ANTI -> List.<Type>of();
                        case MARK, MARK_IN, BUILD_MARK -> List.of(Type.BOOLEAN);
                    });
            return types;
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(probe, build);
        }

        @Override
        public PlanNode withInputs(List<PlanNode> others) {
            return new Join(kind, others.get(0), others.get(1), keys, condition);
        }
    }

    /** Gives the body's rows. The definition is computed at most once, however many {@link Held} nodes read it. */
    record With(Holder holder, PlanNode definition, PlanNode body) implements PlanNode {
        @Override
        public List<Type> types() {
            return body.types();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(definition, body);
        }

        @Override
        public PlanNode withInputs(List<PlanNode> others) {
            return new With(holder, others.get(0), others.get(1));
        }
    }

    /**
     * Gives the anchor's rows, and then the step's for as long as it has any. The step reads those of the round before.
     *
     * @param distinct whether a row that was given before is dropped
     */
    record Recursion(Holder holder, PlanNode anchor, PlanNode step, boolean distinct) implements PlanNode {
        @Override
        public List<Type> types() {
            return anchor.types();
        }

        @Override
        public List<PlanNode> inputs() {
            return List.of(anchor, step);
        }

        @Override
        public PlanNode withInputs(List<PlanNode> others) {
            return new Recursion(holder, others.get(0), others.get(1), distinct);
        }
    }

    /** Some columns of the rows that a {@link With} or a {@link Recursion} around it holds. */
    record Held(Holder holder, List<Integer> columns, List<Type> types) implements Leaf {
        public static Held all(Holder holder, List<Type> types) {
            return new Held(holder, IntStream.range(0, types.size()).boxed().toList(), types);
        }
    }

    private static <T> List<T> pick(List<T> values, List<Integer> indexes) {
        return indexes.stream().map(values::get).toList();
    }
}
