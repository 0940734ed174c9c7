package dev.tarn.engine.planner.rules;

import com.google.common.collect.Lists;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.Frame;
import dev.tarn.execution.plan.Holder;
import dev.tarn.execution.plan.PlanNode;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Keeps the copies of a plan in agreement. What may come out differently each time, such as random numbers, the rows
 * that a LIMIT picks among equals or the last digit of a floating-point sum, is pinned before the plan is copied: it is
 * put in a {@link PlanNode.With} of its own, whose holder the copies share.
 */
public final class Repeats {
    /** The aggregates and window functions on which the order of rows, or of peers, has no effect. */
    private static final Set<String> ORDERLESS = Set.of(
            "count",
            "count_if",
            "approx_distinct",
            "min",
            "max",
            "bool_and",
            "bool_or",
            "every",
            "bitwise_and_agg",
            "bitwise_or_agg",
            "bitwise_xor_agg",
            Decorrelator.SINGLE_VALUE,
            "rank",
            "dense_rank",
            "percent_rank",
            "cume_dist");

    /** Those on which it has none unless they round at each step. */
    private static final Set<String> SUMS = Set.of("sum", "avg");

    private final Map<Holder, Integer> uses = new HashMap<>();

    private Repeats() {}

    /** The plan with its unrepeatable parts pinned. The rest stays open to the filters above each copy. */
    public static PlanNode pinned(PlanNode node) {
        if (node instanceof PlanNode.With) {
            return node;
        }
        return isUnrepeatable(node) ? once(node) : Plans.mapInputs(node, Repeats::pinned);
    }

    public static boolean isRepeatable(PlanNode node) {
        return node instanceof PlanNode.With
                || (!isUnrepeatable(node) && node.inputs().stream().allMatch(Repeats::isRepeatable));
    }

    /** Whether the node itself evaluates something random. */
    static boolean draws(PlanNode node) {
        return !Plans.expressions(node).stream().allMatch(Expressions::isDeterministic);
    }

    /** Pins all of a plan. */
    public static PlanNode once(PlanNode node) {
        Holder holder = new Holder();
        return new PlanNode.With(holder, node, PlanNode.Held.all(holder, node.types()));
    }

    /** Takes out the pins that stand once, and moves one copy of each of the others to the top. */
    static PlanNode hoist(PlanNode root) {
        Repeats repeats = new Repeats();
        repeats.count(root);
        if (repeats.uses.isEmpty()) {
            return root;
        }
        Map<Holder, PlanNode> definitions = new LinkedHashMap<>();
        return define(definitions, repeats.strip(root, definitions));
    }

    /** The body under its definitions, each of which may use those before it. */
    static PlanNode define(Map<Holder, PlanNode> definitions, PlanNode body) {
        PlanNode plan = body;
        for (Map.Entry<Holder, PlanNode> definition : Lists.reverse(List.copyOf(definitions.entrySet()))) {
            plan = new PlanNode.With(definition.getKey(), definition.getValue(), plan);
        }
        return plan;
    }

    private static boolean isUnrepeatable(PlanNode node) {
        return node instanceof PlanNode.Limit || dependsOnOrder(node) || draws(node);
    }

    private static boolean dependsOnOrder(PlanNode node) {
        if (node instanceof PlanNode.GroupingSets sets) {
            return dependsOnOrder(sets.finest());
        } else if (node instanceof PlanNode.Aggregate aggregate) {
            List<Type> inputs = aggregate.input().types();
            return aggregate.calls().stream()
                    .anyMatch(call -> dependsOnOrder(
                            call.function(), call.arguments().stream().map(inputs::get)));
        }
        return node instanceof PlanNode.Window window
                && window.calls().stream()
                        .anyMatch(call -> call.frame().unit() == Frame.Unit.ROWS
                                || dependsOnOrder(
                                        call.function(),
                                        call.arguments().stream().map(Expression::type)));
    }

    private static boolean dependsOnOrder(String function, Stream<Type> arguments) {
        return SUMS.contains(function) ? arguments.anyMatch(Type::isFloating) : !ORDERLESS.contains(function);
    }

    private void count(PlanNode node) {
        if (!(node instanceof PlanNode.With pin) || uses.merge(pin.holder(), 1, Integer::sum) == 1) {
            node.inputs().forEach(this::count);
        }
    }

    private PlanNode strip(PlanNode node, Map<Holder, PlanNode> definitions) {
        if (node instanceof PlanNode.With pin) {
            if (uses.getOrDefault(pin.holder(), 0) == 1) {
                return strip(pin.definition(), definitions);
            }
            if (!definitions.containsKey(pin.holder())) {
                PlanNode definition = strip(pin.definition(), definitions);
                definitions.put(pin.holder(), definition);
            }
            return pin.body();
        }
        PlanNode stripped = Plans.mapInputs(node, input -> strip(input, definitions));
        return stripped instanceof PlanNode.Recursion recursion ? keepInStep(recursion, definitions) : stripped;
    }

    /** What depends on the last round of a recursion is computed anew in each. */
    private static PlanNode keepInStep(PlanNode.Recursion recursion, Map<Holder, PlanNode> definitions) {
        Map<Holder, PlanNode> changing = new LinkedHashMap<>();
        definitions.forEach((holder, definition) -> {
            if (Plans.all(definition, PlanNode.Held.class).stream()
                    .anyMatch(
                            held -> held.holder().equals(recursion.holder()) || changing.containsKey(held.holder()))) {
                changing.put(holder, definition);
            }
        });
        definitions.keySet().removeAll(changing.keySet());
        return recursion.withInputs(List.of(recursion.anchor(), define(changing, recursion.step())));
    }
}
