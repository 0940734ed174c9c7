package dev.tarn.execution.library;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.NearNames;
import dev.tarn.execution.aggregate.AggregateFunctions;
import dev.tarn.execution.function.FunctionInfo;
import dev.tarn.execution.function.Functions;
import dev.tarn.execution.window.WindowFunction;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** Lists the functions of all registries. */
public final class FunctionLibrary {
    /** The functions that stand in a FROM, without their other spellings. */
    public static final List<String> TABLE_FUNCTIONS = List.of("range", "read_csv", "read_json", "read_parquet");

    private FunctionLibrary() {}

    /** Fails unless a scalar function has the name, and then suggests a near one of any kind. */
    public static void requireScalar(String name) {
        if (!Functions.exists(name)) {
            List<String> known = all().stream()
                    .map(FunctionInfo::name)
                    .filter(other -> !other.equals(name))
                    .toList();
            throw new TarnException(
                    ErrorCode.FUNCTION_NOT_FOUND,
                    "There is no function " + name + "." + NearNames.suggest(name, known)
                            + " SHOW FUNCTIONS lists them all");
        }
    }

    /** Every signature, ordered by the function's name. */
    public static List<FunctionInfo> all() {
        return Stream.of(conditionals(), Functions.list(), AggregateFunctions.list(), windows())
                .flatMap(List::stream)
                .sorted(Comparator.comparing(FunctionInfo::name))
                .toList();
    }

    private static List<FunctionInfo> windows() {
        return Arrays.stream(WindowFunction.values())
                .map(function -> new FunctionInfo(
                        function.sqlName(), FunctionInfo.Kind.WINDOW, function.usage(), function.description() + "."))
                .toList();
    }

    /** These skip arguments, so the planner makes expressions of them, and no registry has them. */
    private static List<FunctionInfo> conditionals() {
        return Stream.of(
                        scalar(
                                "if",
                                "boolean, any, any? -> any",
                                "The second argument where the first is TRUE, else the third or NULL."),
                        scalar("coalesce", "any... -> any", "The first argument that is not NULL."),
                        scalar("ifnull", "any, any -> any", "The same as `coalesce`."),
                        scalar("nvl", "any, any -> any", "The same as `coalesce`."),
                        scalar("nullif", "any, any -> any", "The first argument, or NULL where it equals the second."),
                        scalar("try", "any -> any", "The argument, or NULL where a bad value makes it fail."))
                .flatMap(List::stream)
                .toList();
    }

    private static List<FunctionInfo> scalar(String name, String overloads, String description) {
        return FunctionInfo.of(name, FunctionInfo.Kind.SCALAR, overloads, description);
    }
}
