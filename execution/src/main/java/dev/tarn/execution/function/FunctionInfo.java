package dev.tarn.execution.function;

import java.util.List;

/**
 * One signature of a function, for people to read.
 *
 * @param signature such as {@code substr(varchar, bigint, bigint?) -> varchar}
 * @param description one line of Markdown
 */
public record FunctionInfo(String name, Kind kind, String signature, String description) {
    public enum Kind {
        SCALAR,
        AGGREGATE,
        WINDOW
    }

    /** One for each of the overloads, which are written as {@code "varchar -> bigint | binary -> bigint"}. */
    public static List<FunctionInfo> of(String name, Kind kind, String overloads, String description) {
        return Overload.parseAll(overloads).stream()
                .map(overload ->
                        new FunctionInfo(name, kind, overload.describe(name) + " -> " + overload.result(), description))
                .toList();
    }
}
