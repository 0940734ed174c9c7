package dev.tarn.execution.window;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.execution.plan.WindowCall;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/** The functions that exist only over a window. Every aggregate is a window function too. */
public enum WindowFunction {
    ROW_NUMBER("", "The row's number in its partition, from 1"),
    RANK("", "One more than the number of rows before the row's peers"),
    DENSE_RANK("", "The number of the row's peer group, from 1"),
    PERCENT_RANK("", "(rank - 1) / (rows in the partition - 1), or 0 for a single row"),
    CUME_DIST("", "The share of the partition's rows that come before the row or are its peers"),
    NTILE("n", "The row's bucket, from 1 to n. Earlier buckets take the rows that are left over"),
    LAG("x [, offset [, default]]", "The value that lies offset (1) rows earlier, or else the default (NULL)"),
    LEAD("x [, offset [, default]]", "The value that lies offset (1) rows later, or else the default (NULL)"),
    FIRST_VALUE("x", "The first value of the frame"),
    LAST_VALUE("x", "The last value of the frame"),
    NTH_VALUE("x, n", "The value of the frame's row n, from 1");

    private final String parameters;
    private final String description;

    WindowFunction(String parameters, String description) {
        this.parameters = parameters;
        this.description = description;
    }

    /** The name is in lower case. */
    public static Optional<WindowFunction> named(String name) {
        return Arrays.stream(values())
                .filter(function -> function.sqlName().equals(name))
                .findAny();
    }

    public String sqlName() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String usage() {
        return sqlName() + "(" + parameters + ")";
    }

    public String description() {
        return description;
    }

    /** Whether it gives its first argument's value at some row, and so can ignore NULLs. */
    public boolean picksValue() {
        return switch (this) {
            case LAG, LEAD, FIRST_VALUE, LAST_VALUE, NTH_VALUE -> true;
            default -> false;
        };
    }

    public boolean accepts(int argumentCount) {
        return switch (this) {
            case LAG, LEAD -> argumentCount >= 1 && argumentCount <= 3;
            case NTILE, FIRST_VALUE, LAST_VALUE -> argumentCount == 1;
            case NTH_VALUE -> argumentCount == 2;
            default -> argumentCount == 0;
        };
    }

    Evaluator newEvaluator(WindowCall call, WindowRows rows, Arena scratch) {
        return switch (this) {
            case LAG, LEAD -> new Neighbour(call, this == LEAD, rows, scratch);
            case FIRST_VALUE, LAST_VALUE, NTH_VALUE -> new FrameValue(call, this == LAST_VALUE, rows, scratch);
            default -> new Ranking(this, call, rows, scratch);
        };
    }

    static TarnException invalid(String what, String rule) {
        return new TarnException(ErrorCode.INVALID_ARGUMENT, what + " must be " + rule);
    }
}
