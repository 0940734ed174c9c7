package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofNullableRows;
import static dev.tarn.execution.function.kernel.Kernels.ofRows;

import dev.tarn.core.type.Kind;
import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.Row;

/** Functions of text. Positions and lengths count code points, from 1. */
enum StringFunction implements ScalarFunction {
    LENGTH("varchar -> bigint | binary -> bigint"),
    LOWER("varchar -> varchar"),
    UPPER("varchar -> varchar"),
    SUBSTR("varchar, bigint, bigint? -> varchar"),
    SUBSTRING(SUBSTR.overloads),
    CONCAT("varchar... -> varchar | binary... -> binary"),
    CONCAT_WS("varchar, varchar... -> varchar"),
    TRIM("varchar, varchar? -> varchar"),
    LTRIM(TRIM.overloads),
    RTRIM(TRIM.overloads),
    REPLACE("varchar, varchar, varchar? -> varchar"),
    TRANSLATE("varchar, varchar, varchar -> varchar"),
    REVERSE("varchar -> varchar"),
    STRPOS("varchar, varchar, bigint? -> bigint"),
    POSITION("varchar, varchar -> bigint"),
    STARTS_WITH("varchar, varchar -> boolean"),
    ENDS_WITH("varchar, varchar -> boolean"),
    LPAD("varchar, bigint, varchar -> varchar"),
    RPAD(LPAD.overloads),
    SPLIT_PART("varchar, varchar, bigint -> varchar"),
    CHR("bigint -> varchar"),
    CODEPOINT("varchar -> integer"),
    LIKE("varchar, varchar, varchar? -> boolean");

    private final String overloads;

    StringFunction(String overloads) {
        this.overloads = overloads;
    }

    @Override
    public String overloads() {
        return overloads;
    }

    @Override
    public Kernel bind(Binding call) {
        return switch (this) {
            case LENGTH ->
                call.argument(0).kind() == Kind.BINARY
                        ? ofRows(row -> row.setLong(row.length(0)))
                        : ofRows(row -> row.setLong(Utf8.countCodePoints(row.address(0), row.length(0))));
            case LOWER -> ofRows(row -> StringBuilding.changeCase(row, false));
            case UPPER -> ofRows(row -> StringBuilding.changeCase(row, true));
            case SUBSTR, SUBSTRING -> ofRows(StringSlicing::substring);
            case CONCAT -> ofRows(StringBuilding::concat);
            case CONCAT_WS -> ofNullableRows(StringBuilding::concatWithSeparator);
            case TRIM -> ofRows(row -> StringSlicing.trim(row, true, true));
            case LTRIM -> ofRows(row -> StringSlicing.trim(row, true, false));
            case RTRIM -> ofRows(row -> StringSlicing.trim(row, false, true));
            case REPLACE -> ofRows(StringBuilding::replace);
            case TRANSLATE -> ofRows(StringBuilding::translate);
            case REVERSE -> ofRows(StringBuilding::reverse);
            case STRPOS -> ofRows(row -> row.setLong(StringSlicing.position(row, 0, 1, row.getLong(2, 1))));
            case POSITION -> ofRows(row -> row.setLong(StringSlicing.position(row, 1, 0, 1)));
            case STARTS_WITH -> ofRows(row -> row.setBoolean(holdsAt(row, 0)));
            case ENDS_WITH -> ofRows(row -> row.setBoolean(holdsAt(row, row.length(0) - row.length(1))));
            case LPAD -> ofRows(row -> StringBuilding.pad(row, true));
            case RPAD -> ofRows(row -> StringBuilding.pad(row, false));
            case SPLIT_PART -> ofRows(StringSlicing::splitPart);
            case CHR -> ofRows(StringFunction::character);
            case CODEPOINT -> ofRows(StringFunction::codePoint);
            case LIKE -> LikePattern.bind(call);
        };
    }

    private static boolean holdsAt(Row row, int offset) {
        return Utf8.holdsAt(row.address(0), row.length(0), offset, row.address(1), row.length(1));
    }

    private static void character(Row row) {
        long code = row.getLong(0);
        if (code < 0 || code > Character.MAX_CODE_POINT || Character.getType((int) code) == Character.SURROGATE) {
            throw Failures.invalidArgument("chr takes a Unicode code point, which " + code + " is not");
        }
        row.setString(Character.toString((int) code));
    }

    private static void codePoint(Row row) {
        if (Utf8.countCodePoints(row.address(0), row.length(0)) != 1) {
            throw Failures.invalidArgument("codepoint takes one character, not " + Failures.quote(row.string(0)));
        }
        row.setLong(Utf8.codePoint(row.address(0), row.length(0)));
    }
}
