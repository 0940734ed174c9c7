package dev.tarn.engine.planner.rules;

import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.AggregateCall;
import dev.tarn.execution.plan.Holder;
import dev.tarn.execution.plan.JoinKey;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Drops the columns and the sorts that nothing uses, and makes a top-N of a sort under a limit. All nodes are new. */
final class ColumnTrimmer {
    /** Past this many rows, sorting them all is cheaper than keeping the best. */
    private static final long MAX_TOP_ROWS = 1 << 20;

    private ColumnTrimmer() {}

    static PlanNode trim(PlanNode root) {
        return trim(root, Plans.range(0, Plans.width(root)), true);
    }

    /**
     * The node with only the wanted columns, which are in ascending order.
     *
     * @param ordered whether the order of its rows can be seen
     */
    private static PlanNode trim(PlanNode node, List<Integer> wanted, boolean ordered) {
        if (node instanceof PlanNode.Scan scan) {
            return new PlanNode.Scan(scan.table(), pick(scan.columns(), wanted), scan.filters());
        } else if (node instanceof PlanNode.Unnest unnest) {
            return unnest(unnest, wanted, ordered);
        } else if (node instanceof PlanNode.Values values) {
            return new PlanNode.Values(
                    pick(values.types(), wanted),
                    values.rows().stream().map(row -> pick(row, wanted)).toList());
        } else if (node instanceof PlanNode.Series series) {
            return only(wanted, List.of(0), new PlanNode.Series(series.start(), series.stop(), series.step()));
        } else if (node instanceof PlanNode.Project project) {
            List<Expression> expressions = pick(project.expressions(), wanted);
            List<Integer> used = union(expressions.stream().flatMap(ColumnTrimmer::columns));
            return Plans.project(
                    trim(project.input(), used, ordered),
                    expressions.stream()
                            .map(expression -> over(used, expression))
                            .toList());
        } else if (node instanceof PlanNode.Filter filter) {
            List<Integer> used = union(Stream.concat(wanted.stream(), columns(filter.condition())));
            PlanNode input = trim(filter.input(), used, ordered);
            return only(wanted, used, new PlanNode.Filter(input, over(used, filter.condition())));
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            return aggregate(aggregate, wanted);
        } else if (node instanceof PlanNode.GroupingSets sets) {
            return groupingSets(sets, wanted);
        } else if (node instanceof PlanNode.With with) {
            return with(with, trim(with.body(), wanted, ordered));
        } else if (node instanceof PlanNode.Recursion) {
            return only(wanted, Plans.range(0, Plans.width(node)), Plans.mapInputs(node, ColumnTrimmer::trim));
        } else if (node instanceof PlanNode.Held held) {
            return new PlanNode.Held(held.holder(), pick(held.columns(), wanted), pick(held.types(), wanted));
        } else if (node instanceof PlanNode.Sort sort) {
            return ordered ? sort(sort, wanted) : trim(sort.input(), wanted, false);
        } else if (node instanceof PlanNode.Window window) {
            return window(window, wanted);
        } else if (node instanceof PlanNode.Limit limit) {
            return limit(trim(limit.input(), wanted, true), limit.offset(), limit.count());
        } else if (node instanceof PlanNode.Join join) {
            return join(join, wanted);
        }
        return Plans.unionAll(((PlanNode.UnionAll) node)
                .inputs().stream().map(input -> trim(input, wanted, ordered)).toList());
    }

    private static PlanNode unnest(PlanNode.Unnest unnest, List<Integer> wanted, boolean ordered) {
        int width = Plans.width(unnest.input());
        List<Integer> used =
                union(Stream.concat(wanted.stream().filter(column -> column < width), unnest.columns().stream()));
        PlanNode trimmed = new PlanNode.Unnest(
                trim(unnest.input(), used, ordered), positions(used, unnest.columns()), unnest.outer());
        return only(wanted, Plans.concat(used, Plans.range(width, Plans.width(unnest))), trimmed);
    }

    private static PlanNode aggregate(PlanNode.Aggregate aggregate, List<Integer> wanted) {
        int keyCount = aggregate.keys().size();
        List<Integer> kept = union(Stream.concat(Plans.range(0, keyCount).stream(), wanted.stream()));
        if (kept.isEmpty()) {
            return new PlanNode.Values(List.of(), List.of(List.of()));
        }
        List<AggregateCall> calls = kept.stream()
                .skip(keyCount)
                .map(column -> aggregate.calls().get(column - keyCount))
                .toList();
        List<Integer> used = union(Stream.concat(
                aggregate.keys().stream(),
                calls.stream()
                        .flatMap(call -> Stream.concat(
                                call.arguments().stream(),
                                call.filter().stream().boxed()))));
        List<AggregateCall> moved =
                calls.stream().map(call -> call.remap(used::indexOf)).toList();
        PlanNode input = trim(aggregate.input(), used, false);
        return only(wanted, kept, new PlanNode.Aggregate(input, positions(used, aggregate.keys()), moved));
    }

    private static PlanNode groupingSets(PlanNode.GroupingSets node, List<Integer> wanted) {
        int number = Plans.width(node.finest());
        List<Integer> kept = union(Stream.concat(
                Plans.range(0, node.finest().keys().size()).stream(),
                wanted.stream().filter(column -> column < number)));
        PlanNode.Aggregate finest = (PlanNode.Aggregate) aggregate(node.finest(), kept);
        return only(wanted, Plans.concat(kept, List.of(number)), new PlanNode.GroupingSets(finest, node.sets()));
    }

    /** The definition keeps the columns that any of its readers in the trimmed body wants. */
    private static PlanNode with(PlanNode.With with, PlanNode body) {
        List<PlanNode.Held> readers = Plans.all(body, PlanNode.Held.class).stream()
                .filter(held -> held.holder().equals(with.holder()))
                .toList();
        if (readers.isEmpty()) {
            return body;
        }
        List<Integer> used = union(readers.stream().flatMap(held -> held.columns().stream()));
        return new PlanNode.With(
                with.holder(), trim(with.definition(), used, true), reading(body, with.holder(), used));
    }

    private static PlanNode reading(PlanNode node, Holder holder, List<Integer> kept) {
        return node instanceof PlanNode.Held held && held.holder().equals(holder)
                ? new PlanNode.Held(holder, positions(kept, held.columns()), held.types())
                : Plans.mapInputs(node, input -> reading(input, holder, kept));
    }

    private static PlanNode sort(PlanNode.Sort sort, List<Integer> wanted) {
        List<Integer> used =
                union(Stream.concat(wanted.stream(), sort.keys().stream().map(SortKey::column)));
        List<SortKey> keys = sort.keys().stream()
                .map(key -> new SortKey(used.indexOf(key.column()), key.descending(), key.nullsFirst()))
                .toList();
        return only(wanted, used, new PlanNode.Sort(trim(sort.input(), used, false), keys));
    }

    private static PlanNode window(PlanNode.Window window, List<Integer> wanted) {
        int width = Plans.width(window.input());
        List<Integer> results =
                wanted.stream().filter(column -> column >= width).toList();
        if (results.isEmpty()) {
            return trim(window.input(), wanted, false);
        }
        List<WindowCall> calls = results.stream()
                .map(column -> window.calls().get(column - width))
                .toList();
        List<Integer> used =
                union(Stream.concat(wanted.stream().filter(column -> column < width), Windows.columns(window, calls)));
        return only(
                wanted,
                Plans.concat(used, results),
                Windows.trimmed(window, calls, trim(window.input(), used, false), used));
    }

    private static PlanNode limit(PlanNode input, long offset, long count) {
        if (input instanceof PlanNode.Project project) {
            return Plans.project(limit(project.input(), offset, count), project.expressions());
        }
        if (input instanceof PlanNode.Sort sort && count <= MAX_TOP_ROWS - offset) {
            PlanNode top = new PlanNode.TopN(sort.input(), sort.keys(), offset + count);
            return offset == 0 ? top : new PlanNode.Limit(top, offset, count);
        }
        return new PlanNode.Limit(input, offset, count);
    }

    private static PlanNode join(PlanNode.Join join, List<Integer> wanted) {
        int width = Plans.width(join.probe());
        int first = join.kind().givesBuildRows() ? width : 0;
        int mark =
                join.kind().givesPairs() ? -1 : Plans.width(join.kind().givesBuildRows() ? join.build() : join.probe());
        List<Integer> used = union(Stream.of(
                        wanted.stream().filter(column -> column != mark).map(column -> first + column),
                        join.keys().stream().flatMap(key -> Stream.of(key.probe(), width + key.build())),
                        join.condition().stream().flatMap(ColumnTrimmer::columns))
                .flatMap(Function.identity()));
        List<Integer> probe = used.stream().filter(column -> column < width).toList();
        List<Integer> build =
                used.stream().skip(probe.size()).map(column -> column - width).toList();
        PlanNode trimmed = new PlanNode.Join(
                join.kind(),
                trim(join.probe(), probe, false),
                trim(join.build(), build, false),
                join.keys().stream()
                        .map(key ->
                                new JoinKey(probe.indexOf(key.probe()), build.indexOf(key.build()), key.nullsMatch()))
                        .toList(),
                join.condition().map(condition -> over(used, condition)));
        List<Integer> kept =
                mark < 0 ? used : Plans.concat(join.kind().givesBuildRows() ? build : probe, List.of(mark));
        return only(wanted, kept, trimmed);
    }

    /** Projects a node, which has the kept ones of the original's columns, to the wanted ones. */
    private static PlanNode only(List<Integer> wanted, List<Integer> kept, PlanNode node) {
        return Plans.project(node, pick(Plans.columns(node), positions(kept, wanted)));
    }

    private static Expression over(List<Integer> kept, Expression expression) {
        return Expressions.remap(expression, column -> Collections.binarySearch(kept, column));
    }

    private static List<Integer> positions(List<Integer> kept, List<Integer> columns) {
        return columns.stream()
                .map(column -> Collections.binarySearch(kept, column))
                .toList();
    }

    private static Stream<Integer> columns(Expression expression) {
        return Expressions.columns(expression).stream().boxed();
    }

    private static List<Integer> union(Stream<Integer> columns) {
        return columns.distinct().sorted().toList();
    }

    private static <T> List<T> pick(List<T> values, List<Integer> indexes) {
        return indexes.stream().map(values::get).toList();
    }
}
