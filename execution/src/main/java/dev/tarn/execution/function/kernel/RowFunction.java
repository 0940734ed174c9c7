package dev.tarn.execution.function.kernel;

/** The body of a function of any arguments, which reads them from the row and sets its result. */
@FunctionalInterface
public interface RowFunction {
    void apply(Row row);
}
