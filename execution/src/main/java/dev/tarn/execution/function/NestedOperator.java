package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofNullablePacking;
import static dev.tarn.execution.function.kernel.Kernels.ofPacking;
import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.domain.Match;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.nested.KeyReader;
import dev.tarn.core.nested.KeyWriter;
import dev.tarn.core.type.Type;
import dev.tarn.execution.function.kernel.Kernel;
import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The operations on nested values that have no name in SQL. {@code NestedExpressions} writes their calls. */
public enum NestedOperator {
    /** The field of a struct whose index, from 0, is the second argument. */
    FIELD,
    /** A struct of the arguments. */
    ROW,
    /** The BINARY that {@link KeyWriter} makes of a value. */
    KEY,
    /** The same, but NULL for a value that holds a NULL, which equals nothing. */
    KEY_OR_NULL,
    /** The value of a key. */
    FROM_KEY,
    /**
     * The key of a struct of one field, for ORDER BY in an aggregate. The other arguments say whether it is descending, and
     * whether NULL comes first. Such keys still order rightly when they are concatenated.
     */
    SORT_KEY,
    /** SQL's {@code =}. */
    EQUAL;

    private final String function = "$" + name().toLowerCase(Locale.ROOT);

    /** The name by which {@link Functions#bind} knows it. */
    public String function() {
        return function;
    }

    static @Nullable NestedOperator named(String function) {
        for (NestedOperator operator : values()) {
            if (operator.function.equals(function)) {
                return operator;
            }
        }
        return null;
    }

    Kernel bind(Binding call) {
        return switch (this) {
            case FIELD -> ofRows(row -> row.setItem(row.items(0), (int) row.getLong(1)));
            case ROW -> ofArguments(call);
            case KEY, KEY_OR_NULL -> key(call.argument(0));
            case FROM_KEY ->
                ofPacking(
                        call.arena(), (row, out) -> KeyReader.read(call.result(), ByteBuffer.wrap(row.bytes(0)), out));
            case SORT_KEY -> sortKey(call.argument(0));
            case EQUAL -> equal(call.argument(0));
        };
    }

    /** Makes an item of each argument. */
    static Kernel ofArguments(Binding call) {
        return ofNullablePacking(call.arena(), (row, out) -> {
            for (int i = 0; i < row.argumentCount(); i++) {
                row.addTo(out, i);
            }
        });
    }

    private Kernel key(Type type) {
        KeyWriter keys = new KeyWriter();
        return ofRows(row -> {
            byte[] key = keys.write(type, row.address(0), row.length(0));
            if (this == KEY_OR_NULL && keys.metNull()) {
                row.setNull();
            } else {
                Memory.copy(key, 0, row.allocate(keys.length()), keys.length());
            }
        });
    }

    private static Kernel sortKey(Type type) {
        KeyWriter keys = new KeyWriter();
        return ofRows(row -> {
            byte[] key = keys.write(type, row.address(0), row.length(0));
            for (int i = 1; row.getLong(1) != 0 && i < keys.length(); i++) {
                key[i] = (byte) ~key[i];
            }
            if (row.getLong(2) != 0) {
                key[0] = (byte) ~key[0];
            }
            Memory.copy(key, 0, row.allocate(keys.length()), keys.length());
        });
    }

    private static Kernel equal(Type type) {
        Items items = new Items(type);
        return ofRows(row -> {
            Match match = items.equal(type, row.items(0), row.items(1));
            row.setBoolean(match == Match.ALL);
            if (match == Match.SOME) {
                row.setNull();
            }
        });
    }
}
