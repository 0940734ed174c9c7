package dev.tarn.engine.planner.rules;

import dev.tarn.core.Cancellation;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.JoinKind;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds plan nodes, leaving out those that would do nothing. */
public final class Plans {
    private Plans() {}

    public static List<Integer> range(int from, int to) {
        return IntStream.range(from, to).boxed().toList();
    }

    /** A reference to each of the node's columns. */
    public static List<Expression> columns(PlanNode node) {
        return columns(node.types(), 0);
    }

    /** Merges with a projection below, unless that would compute something twice. */
    public static PlanNode project(PlanNode input, List<Expression> expressions) {
        if (input instanceof PlanNode.Project below && canInline(below.expressions(), expressions)) {
            return project(below.input(), substitute(expressions, below.expressions()));
        }
        return expressions.equals(columns(input)) ? input : new PlanNode.Project(input, List.copyOf(expressions));
    }

    /** A join whose keys are still among its conditions. */
    public static PlanNode.Join join(JoinKind kind, PlanNode left, PlanNode right, List<Expression> conjuncts) {
        return new PlanNode.Join(kind, left, right, List.of(), condition(conjuncts));
    }

    public static PlanNode distinct(PlanNode input) {
        return new PlanNode.Aggregate(input, range(0, width(input)), List.of());
    }

    public static PlanNode unionAll(List<PlanNode> inputs) {
        List<PlanNode> flat = inputs.stream()
                .flatMap(input -> input instanceof PlanNode.UnionAll ? input.inputs().stream() : Stream.of(input))
                .toList();
        return flat.size() == 1 ? flat.get(0) : new PlanNode.UnionAll(flat);
    }

    /** The position of an expression in a list, at whose end it is put if it is not there. */
    public static int indexOrAdd(List<Expression> expressions, Expression expression) {
        if (!expressions.contains(expression)) {
            expressions.add(expression);
        }
        return expressions.indexOf(expression);
    }

    /** The nodes of one kind in a plan. */
    public static <T extends PlanNode> List<T> all(PlanNode plan, Class<T> kind) {
        List<T> found = new ArrayList<>();
        Deque<PlanNode> open = new ArrayDeque<>(List.of(plan));
        while (!open.isEmpty()) {
            PlanNode node = open.pop();
            if (kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
            open.addAll(node.inputs());
        }
        return found;
    }

    /** A column of one of a node's inputs. */
    record Origin(PlanNode input, int column) {}

    /** Where a column of a join comes from, or null if it is the mark. */
    static @Nullable Origin origin(PlanNode.Join join, int column) {
        PlanNode first = join.kind().givesBuildRows() ? join.build() : join.probe();
        if (column < width(first)) {
            return new Origin(first, column);
        }
        return join.kind().givesPairs() ? new Origin(join.build(), column - width(first)) : null;
    }

    /** The columns that a join gives before any mark, numbered as its condition numbers them. */
    static List<Expression> passedColumns(PlanNode.Join join) {
        return columns(
                join.types().subList(0, width(join) - (join.kind().marks() ? 1 : 0)),
                join.kind().givesBuildRows() ? width(join.probe()) : 0);
    }

    static PlanNode mapInputs(PlanNode node, UnaryOperator<PlanNode> rule) {
        List<PlanNode> inputs = new ArrayList<>();
        for (PlanNode input : node.inputs()) {
            inputs.add(rule.apply(input));
        }
        return node.withInputs(List.copyOf(inputs));
    }

    /** What the node itself evaluates, before its filters have moved into scans. */
    static List<Expression> expressions(PlanNode node) {
        if (node instanceof PlanNode.Filter filter) {
            return List.of(filter.condition());
        } else if (node instanceof PlanNode.Project project) {
            return project.expressions();
        } else if (node instanceof PlanNode.Values values) {
            return values.rows().stream().flatMap(List::stream).toList();
        }
        return node instanceof PlanNode.Join join ? conjuncts(join) : List.of();
    }

    public static PlanNode filter(PlanNode input, List<Expression> conjuncts) {
        return conjuncts.isEmpty() ? input : new PlanNode.Filter(input, Expressions.and(conjuncts));
    }

    static Optional<Expression> condition(List<Expression> conjuncts) {
        return conjuncts.isEmpty() ? Optional.empty() : Optional.of(Expressions.and(conjuncts));
    }

    static List<Expression> conjuncts(PlanNode.Join join) {
        return join.condition().map(Expressions::conjuncts).orElse(List.of());
    }

    static int width(PlanNode node) {
        Cancellation.checkWatched();
        return node.types().size();
    }

    static List<Expression> columns(List<Type> types, int first) {
        return IntStream.range(0, types.size())
                .<Expression>mapToObj(i -> new ColumnRef(first + i, types.get(i)))
                .toList();
    }

    /** Puts an expression in place of each column. The captures of a subquery stay. */
    static Expression substitute(Expression expression, List<Expression> columns) {
        return Expressions.rewrite(
                expression,
                part -> part instanceof ColumnRef column && column.index() >= 0 ? columns.get(column.index()) : part);
    }

    static List<Expression> substitute(List<Expression> expressions, List<Expression> columns) {
        return expressions.stream()
                .map(expression -> substitute(expression, columns))
                .toList();
    }

    static List<Expression> shift(List<Expression> expressions, int distance) {
        return expressions.stream()
                .map(expression -> Expressions.remap(expression, column -> column + distance))
                .toList();
    }

    /** Visits each mention of a column, or of a capture. */
    static void forEachColumn(Expression expression, Consumer<ColumnRef> visitor) {
        if (expression instanceof ColumnRef column) {
            visitor.accept(column);
        }
        Expressions.children(expression).forEach(child -> forEachColumn(child, visitor));
    }

    static <T> List<T> concat(List<? extends T> first, List<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    private static boolean canInline(List<Expression> below, List<Expression> above) {
        int[] uses = new int[below.size()];
        above.forEach(expression -> forEachColumn(expression, column -> {
            if (column.index() >= 0) {
                uses[column.index()]++;
            }
        }));
        return IntStream.range(0, uses.length)
                .allMatch(i -> uses[i] == 0
                        || below.get(i) instanceof ColumnRef
                        || below.get(i) instanceof Literal
                        || (uses[i] == 1 && isComputedAlike(below.get(i), i, above)));
    }

    /** Inside another expression, a lambda or an IN could draw a random value several times. */
    private static boolean isComputedAlike(Expression value, int column, List<Expression> above) {
        return Expressions.isDeterministic(value) || above.contains(new ColumnRef(column, value.type()));
    }
}
