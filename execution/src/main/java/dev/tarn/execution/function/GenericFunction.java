package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofNullableRows;
import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.SlotTest;
import java.util.Locale;

/** Functions of values of any type. */
enum GenericFunction implements ScalarFunction {
    GREATEST,
    LEAST,
    TYPEOF;

    @Override
    public String overloads() {
        return this == TYPEOF ? "any -> varchar" : "any... -> any";
    }

    @Override
    public Kernel bind(Binding call) {
        if (this == TYPEOF) {
            Type type = call.argument(0);
            String name =
                    type.kind() == Kind.BINARY ? "varbinary" : type.toString().toLowerCase(Locale.ROOT);
            return ofNullableRows(row -> row.setString(name));
        }
        SlotTest less = SlotTests.less(call.result().layout());
        int better = this == LEAST ? 1 : 0;
        return ofRows(row -> {
            int best = 0;
            for (int i = 1; i < row.argumentCount(); i++) {
                best = less.test(row.slot(i), row.slot(best)) == better ? i : best;
            }
            row.setArgument(best);
        });
    }
}
