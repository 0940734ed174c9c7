package dev.tarn.execution.aggregate;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.function.Signature;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The aggregate functions, with Trino's types. */
public final class AggregateFunctions {
    private static final Set<String> NAMES = Set.of(
            "count",
            "count_if",
            "sum",
            "avg",
            "min",
            "max",
            "min_by",
            "max_by",
            "arbitrary",
            "any_value",
            "single_value",
            "bool_and",
            "bool_or",
            "every",
            "stddev",
            "stddev_samp",
            "stddev_pop",
            "variance",
            "var_samp",
            "var_pop");

    /**
     * An aggregate for given argument types.
     *
     * @param nullableArguments how many leading arguments may be NULL; a row with a NULL in any other is left out
     */
    record Resolved(Signature signature, int nullableArguments, Function<Arena, Accumulator> accumulators) {}

    private AggregateFunctions() {}

    public static Set<String> names() {
        return NAMES;
    }

    /** The types to which the arguments must be cast, and that of the result. */
    public static Signature resolve(String name, List<Type> argumentTypes) {
        return find(name, argumentTypes).signature();
    }

    static Resolved find(String name, List<Type> types) {
        Resolved resolved = match(name.toLowerCase(Locale.ROOT), types);
        if (resolved == null) {
            String given = types.stream().map(Type::toString).collect(joining(", "));
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH, "The aggregate " + name + " cannot be applied to (" + given + ")");
        }
        return resolved;
    }

    private static @Nullable Resolved match(String name, List<Type> types) {
        if (name.equals("count")) {
            return new Resolved(new Signature(types, Type.BIGINT), 0, Count::new);
        }
        if (types.size() != (name.endsWith("_by") ? 2 : 1)) {
            return null;
        }
        Type type = types.get(0);
        boolean logical = type.kind() == Kind.BOOLEAN;
        return switch (name) {
            case "sum" -> sum(type, false);
            case "avg" -> sum(type, true);
            case "count_if" -> logical ? exactSum(type, Type.BIGINT, ExactSum.Result.SUM_OR_ZERO) : null;
            case "min", "min_by" -> choice(Choice.Rule.LEAST, types);
            case "max", "max_by" -> choice(Choice.Rule.GREATEST, types);
            case "bool_and", "every" -> logical ? choice(Choice.Rule.LEAST, types) : null;
            case "bool_or" -> logical ? choice(Choice.Rule.GREATEST, types) : null;
            case "arbitrary", "any_value" -> choice(Choice.Rule.FIRST, types);
            case "single_value" -> choice(Choice.Rule.ONLY, types);
            case "stddev", "stddev_samp", "stddev_pop", "variance", "var_samp", "var_pop" ->
                type.isNumeric() ? variance(!name.endsWith("_pop"), name.startsWith("stddev")) : null;
            default -> null;
        };
    }

    private static @Nullable Resolved sum(Type type, boolean average) {
        ExactSum.Result result = average ? ExactSum.Result.AVERAGE : ExactSum.Result.SUM;
        return switch (type.kind()) {
            case TINYINT, SMALLINT, INTEGER, BIGINT -> exactSum(type, average ? Type.DOUBLE : Type.BIGINT, result);
            case DECIMAL -> exactSum(type, average ? type : Type.decimal(Type.MAX_PRECISION, type.scale()), result);
            case REAL, DOUBLE ->
                new Resolved(new Signature(List.of(type), type), 0, arena -> new FloatingSum(average, arena));
            default -> null;
        };
    }

    private static Resolved exactSum(Type argument, Type returned, ExactSum.Result result) {
        return new Resolved(
                new Signature(List.of(argument), returned), 0, arena -> new ExactSum(returned, result, arena));
    }

    private static Resolved choice(Choice.Rule rule, List<Type> types) {
        int nullable = rule == Choice.Rule.ONLY ? 1 : types.size() - 1;
        return new Resolved(new Signature(types, types.get(0)), nullable, arena -> new Choice(rule, types, arena));
    }

    private static Resolved variance(boolean sample, boolean root) {
        return new Resolved(
                new Signature(List.of(Type.DOUBLE), Type.DOUBLE), 0, arena -> new Variance(sample, root, arena));
    }
}
