package dev.tarn.core.text;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.Locale;

/** Types as queries and {@code information_schema} name them. */
public final class TrinoTypes {
    private TrinoTypes() {}

    /** As Trino spells it. */
    public static String nameOf(Type type) {
        return switch (type.kind()) {
            case BINARY -> "varbinary";
            case ARRAY, MAP, STRUCT ->
                type.children().stream()
                        .map(child -> (type.kind() == Kind.STRUCT && !type.isAnonymousRow() ? child.name() + " " : "")
                                + nameOf(child.type()))
                        .collect(joining(
                                ", ",
                                type.kind() == Kind.STRUCT ? "row(" : type.kind() == Kind.MAP ? "map(" : "array(",
                                ")"));
            default -> type.equals(Type.UNKNOWN) ? "unknown" : type.toString().toLowerCase(Locale.ROOT);
        };
    }
}
