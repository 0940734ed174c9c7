package dev.tarn.execution.function;

import dev.tarn.core.type.Type;
import dev.tarn.execution.function.kernel.Kernel;

/**
 * A function with all its overloads. Each family is an enum whose constants are the SQL names and whose bodies are
 * lambdas in a switch, so that a body is linked only when a query calls it.
 */
interface ScalarFunction {
    String name();

    /** The signatures, separated by {@code |}, in the notation of {@link Overload}. The first of equal fits wins. */
    String overloads();

    /** One line of Markdown for the reference. */
    String description();

    /** The type of the result, where it depends on the arguments in a way that a signature cannot say. */
    default Type returnType(Signature declared) {
        return declared.returnType();
    }

    Kernel bind(Binding call);
}
