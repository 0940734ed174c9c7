package dev.tarn.core;

/** Why a statement failed. The names and SQLSTATEs are stable, so programs may test for them. */
public enum ErrorCode {
    SYNTAX_ERROR("42601"),
    INVALID_QUERY("42000"),
    TABLE_NOT_FOUND("42P01"),
    TABLE_EXISTS("42P07"),
    COLUMN_NOT_FOUND("42703"),
    FUNCTION_NOT_FOUND("42883"),
    TYPE_MISMATCH("42804"),
    INVALID_TABLE_DEFINITION("42P16"),
    INVALID_OPTION("22023"),
    INVALID_LOCATION("58P03"),
    INVALID_PARTITION("22P10"),
    PARTITION_EXISTS("42P31"),
    PARTITION_NOT_FOUND("42P32"),
    DATABASE_NOT_EMPTY("2BP01"),
    INVALID_CATALOG("58P04"),
    PARTITION_FILTER_REQUIRED("42P30"),
    INVALID_CAST("22018"),
    INVALID_ARGUMENT("22000"),
    NUMERIC_OVERFLOW("22003"),
    DIVISION_BY_ZERO("22012"),
    MORE_THAN_ONE_ROW("21000"),
    FILE_NOT_FOUND("58P01"),
    CORRUPT_FILE("XX001"),
    MALFORMED_RECORD("22P04"),
    SCHEMA_MISMATCH("42P18"),
    IO_ERROR("58030"),
    /** A remote store refuses the credentials this access. */
    ACCESS_DENIED("42501"),
    TARGET_NOT_EMPTY("58P02"),
    CONCURRENT_WRITE("40001"),
    /** The only failure after which a write has, or in a remote store may have, taken effect. */
    WRITE_NOT_SYNCED("40003"),
    LIMIT_EXCEEDED("54000"),
    OUT_OF_MEMORY("53200"),
    CANCELLED("57014"),
    NOT_SUPPORTED("0A000"),
    INTERNAL_ERROR("XX000");

    private final String sqlState;

    ErrorCode(String sqlState) {
        this.sqlState = sqlState;
    }

    public String sqlState() {
        return sqlState;
    }

    /** Whether a bad value causes this error, so that {@code try} turns it into NULL. */
    public boolean isCausedByValue() {
        return this == INVALID_CAST || this == INVALID_ARGUMENT || this == NUMERIC_OVERFLOW || this == DIVISION_BY_ZERO;
    }
}
