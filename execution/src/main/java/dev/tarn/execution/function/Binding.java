package dev.tarn.execution.function;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Type;
import dev.tarn.execution.context.QueryContext;

/** What a function's body is made for: the resolved types of one call, in one run of a statement. */
record Binding(Signature signature, QueryContext context, Arena arena) {
    Type argument(int index) {
        return signature.argumentTypes().get(index);
    }

    int argumentCount() {
        return signature.argumentTypes().size();
    }

    WallClock clock(int argument) {
        return new WallClock(argument(argument), context.zone());
    }

    Type result() {
        return signature.returnType();
    }
}
