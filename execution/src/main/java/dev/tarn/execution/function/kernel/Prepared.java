package dev.tarn.execution.function.kernel;

import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.Vector;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What is compiled from a text argument, such as a pattern or a format, kept for as long as the text stays the same. */
public final class Prepared<T> {
    private final int argument;
    private final Function<String, T> compiler;
    private @Nullable Vector constant;
    private @Nullable String text;
    private @Nullable T compiled;

    public Prepared(int argument, Function<String, T> compiler) {
        this.argument = argument;
        this.compiler = compiler;
    }

    public T get(Row row) {
        return compiled != null && row.vector(argument) == constant ? compiled : compile(row);
    }

    private T compile(Row row) {
        String current = row.string(argument);
        if (compiled == null || !current.equals(text)) {
            compiled = compiler.apply(current);
            text = current;
        }
        constant = row.vector(argument) instanceof ConstantVector same ? same : null;
        return compiled;
    }
}
