package dev.tarn.engine.table;

import dev.tarn.core.type.Type;
import dev.tarn.execution.function.Coercions;
import dev.tarn.execution.scan.ExactCasts;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the type that holds, unchanged, the values of two types that files or folders give one column. */
final class Widening {
    private Widening() {}

    /**
     * Null if there is none. BIGINT and DOUBLE give DOUBLE although it lacks the largest integers, because that is how
     * pandas writes a column in which some file has a NULL. Readers refuse an integer that it would round.
     */
    static @Nullable Type unite(Type left, Type right) {
        return Stream.concat(Coercions.commonSupertype(left, right).stream(), Stream.of(Type.DOUBLE))
                .filter(type -> holds(type, left) && holds(type, right))
                .findFirst()
                .orElse(null);
    }

    private static boolean holds(Type wide, Type narrow) {
        return ExactCasts.exists(narrow, wide) || (narrow.equals(Type.BIGINT) && wide.equals(Type.DOUBLE));
    }
}
