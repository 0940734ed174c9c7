package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofPacking;
import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.nested.Packed;
import dev.tarn.core.type.Layout;
import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.Row;

/** Functions that take a lambda. In its place, a body gets an array of the lambda's result for each element or entry. */
enum LambdaFunction implements ScalarFunction {
    TRANSFORM("array(any), function(any, other) -> array(other)", "The lambda's result for each element."),
    ZIP_WITH(
            "array(any), array(other), function(any, other, value) -> array(value)",
            "The lambda's result for each pair of elements. The shorter array is padded with NULLs."),
    FILTER("array(any), function(any, boolean) -> array(any)", "The elements for which the lambda is TRUE."),
    ANY_MATCH("array(any), function(any, boolean) -> boolean", "The OR of the lambda's results."),
    ALL_MATCH(ANY_MATCH.overloads, "The AND of the lambda's results."),
    NONE_MATCH(ANY_MATCH.overloads, "The opposite of `any_match`."),
    ARRAY_SORT_BY(
            "array(any), function(any, other) -> array(any)",
            "The elements in the order of the lambda's results, NULLs last."),
    MAP_FILTER(
            "map(key, value), function(key, value, boolean) -> map(key, value)",
            "The entries for which the lambda is TRUE."),
    TRANSFORM_KEYS(
            "map(key, value), function(key, value, other) -> map(other, value)",
            "The map with the lambda's results as its keys."),
    TRANSFORM_VALUES(
            "map(key, value), function(key, value, other) -> map(key, other)",
            "The map with the lambda's results as its values."),
    REDUCE(
            "array(any), value, function(value, any, value), function(value, other) -> other",
            "Folds the elements into a state with the first lambda, and gives what the second makes of it.");

    private final String overloads;
    private final String description;

    LambdaFunction(String overloads, String description) {
        this.overloads = overloads;
        this.description = description;
    }

    @Override
    public String overloads() {
        return overloads;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Kernel bind(Binding call) {
        return switch (this) {
            case TRANSFORM, ZIP_WITH -> ofRows(row -> row.setArgument(row.argumentCount() - 1));
            case FILTER, MAP_FILTER -> filter(call);
            case ARRAY_SORT_BY ->
                ofPacking(call.arena(), new ArraySets(call).sortBy(1, new Items(call.argument(1)), false));
            case ANY_MATCH -> ofRows(row -> match(row, 1, true));
            case ALL_MATCH -> ofRows(row -> match(row, 0, false));
            case NONE_MATCH -> ofRows(row -> match(row, 1, false));
            case TRANSFORM_KEYS, TRANSFORM_VALUES -> replace(new MapBuilder(call));
            case REDUCE ->
                throw new IllegalStateException("The steps of reduce depend on each other, so it has no kernel");
        };
    }

    private static Kernel filter(Binding call) {
        Layout[] layouts = call.result().children().stream()
                .map(child -> child.type().layout())
                .toArray(Layout[]::new);
        return ofPacking(call.arena(), (row, out) -> {
            Packed items = row.items(0);
            Packed truths = row.items(1);
            for (int i = 0; i < truths.count(); i++) {
                if (!truths.isNull(i) && truths.getLong(i) != 0) {
                    for (int part = 0; part < layouts.length; part++) {
                        out.add(items, i * layouts.length + part, layouts[part]);
                    }
                }
            }
        });
    }

    /** One decisive result gives the outcome. Without one it is the opposite, or NULL if a result is. */
    private static void match(Row row, long decisive, boolean outcome) {
        Packed truths = row.items(1);
        for (int i = 0; i < truths.count(); i++) {
            if (!truths.isNull(i) && truths.getLong(i) == decisive) {
                row.setBoolean(outcome);
                return;
            }
        }
        row.setBoolean(!outcome);
        if (ArrayBodies.hasNull(truths)) {
            row.setNull();
        }
    }

    private Kernel replace(MapBuilder map) {
        return map.kernel((row, out) -> {
            Packed entries = row.items(0);
            Packed results = row.items(1);
            for (int i = 0; i < results.count(); i++) {
                if (this == TRANSFORM_KEYS) {
                    map.put(results, i, entries, 2 * i + 1, out);
                } else {
                    map.copy(entries, 2 * i, results, i, out);
                }
            }
        });
    }
}
