package dev.tarn.engine.script.random;

import java.util.List;

/** A family of types whose values can stand for each other, with literals that lie in and around the tables' values. */
enum Sort {
    /** Integers so small that no arithmetic overflows. */
    INT("0", "1", "2", "3", "5", "(-1)", "17", "40", "700", "CAST(NULL AS INTEGER)"),
    /** Integers up to both ends of BIGINT. */
    LONG("0", "1", "(-1)", "3000000021", "2147483648", "9223372036854775807", "(-9223372036854775807 - 1)"),
    DECIMAL("0.0", "1.25", "2.00", "(-0.75)", "2.505", "18446744073709551.616", "CAST(NULL AS DECIMAL(9,2))"),
    /** Small multiples of a quarter, whose sums do not depend on their order, and the values that are not finite. */
    DOUBLE("0e0", "1.5e0", "2e0", "(-0.25e0)", "CAST('NaN' AS DOUBLE)", "CAST('Infinity' AS DOUBLE)"),
    TEXT("''", "'a'", "'A'", "'ab'", "'é'", "'eu'", "'a long shared prefix 1'", "'n17'", "CAST(NULL AS VARCHAR)"),
    BOOLEAN("true", "false", "CAST(NULL AS BOOLEAN)"),
    DATE("DATE '2024-01-01'", "DATE '2024-01-31'", "DATE '2024-02-29'", "DATE '1969-12-31'"),
    TIMESTAMP(
            "TIMESTAMP '2024-01-01 00:00:00'", "TIMESTAMP '2024-01-09 12:30:00.5'", "TIMESTAMP '1970-01-01 00:00:00'"),
    ARRAY("[1, 2]", "[3]", "[2, NULL, 2]"),
    STRUCT("{a: 1, b: 'a'}", "{a: 2, b: ''}"),
    /** Arrays of such structs. */
    EVENTS("[{a: 1, b: 'a'}]"),
    MAP("map(['x'], [1])");

    /** The common ones stand several times. */
    static final List<Sort> SCALARS =
            List.of(INT, INT, INT, INT, LONG, DECIMAL, DOUBLE, TEXT, TEXT, BOOLEAN, DATE, TIMESTAMP);

    /** Those that a subquery may give, since they can be ordered. */
    static final List<Sort> NESTED = List.of(ARRAY, STRUCT, STRUCT, EVENTS);

    private final String literals;

    Sort(String... literals) {
        this.literals = String.join("\n", literals);
    }

    List<String> literals() {
        return literals.lines().toList();
    }
}
