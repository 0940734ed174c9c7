package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofNullableRows;
import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.nested.KeyWriter;
import dev.tarn.core.text.TrinoTypes;
import dev.tarn.core.type.Type;
import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.SlotTest;
import java.util.Arrays;

/** Functions of values of any type. */
enum GenericFunction implements ScalarFunction {
    GREATEST("any... -> any", "The greatest argument, or NULL if one is."),
    LEAST("any... -> any", "The least argument, or NULL if one is."),
    TYPEOF("any -> varchar", "The name of the argument's type.");

    private final String overloads;
    private final String description;

    GenericFunction(String overloads, String description) {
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
        if (this == TYPEOF) {
            Type type = call.argument(0);
            String name = TrinoTypes.nameOf(type);
            return ofNullableRows(row -> row.setString(name));
        }

        SlotTest less = call.result().isNested()
                ? lessByKey(call.result())
                : SlotTests.less(call.result().layout());
        int better = this == LEAST ? 1 : 0;
        return ofRows(row -> {
            int best = 0;
            for (int i = 1; i < row.argumentCount(); i++) {
                best = less.test(row.slot(i), row.slot(best)) == better ? i : best;
            }
            row.setArgument(best);
        });
    }

    private static SlotTest lessByKey(Type type) {
        KeyWriter leftKeys = new KeyWriter();
        KeyWriter rightKeys = new KeyWriter();
        return (left, right) -> {
            byte[] first = leftKeys.write(type, Memory.getLong(left), Memory.getInt(left + 8));
            byte[] second = rightKeys.write(type, Memory.getLong(right), Memory.getInt(right + 8));
            return Arrays.compareUnsigned(first, 0, leftKeys.length(), second, 0, rightKeys.length()) >>> 31;
        };
    }
}
