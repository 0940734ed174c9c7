package dev.tarn.core.type;

/** A SQL type without its parameters. */
public enum Kind {
    /** 0 or 1. */
    BOOLEAN,
    TINYINT,
    SMALLINT,
    INTEGER,
    BIGINT,
    /** A double that a float holds exactly. */
    REAL,
    DOUBLE,
    /** The unscaled value. */
    DECIMAL,
    /** UTF-8 of any length. Also stands for STRING and CHAR, which is never padded. */
    VARCHAR,
    BINARY,
    /** Days since 1970-01-01. */
    DATE,
    /** Microseconds since midnight. */
    TIME,
    /** Microseconds since 1970-01-01 00:00:00 on a wall clock. */
    TIMESTAMP,
    /** Microseconds since the epoch, shown in the session's zone. */
    TIMESTAMP_TZ,
    /** Months. */
    INTERVAL_YEAR_MONTH,
    /** Microseconds. */
    INTERVAL_DAY_SECOND,
    /** This and the next two are packed into bytes: see {@code dev.tarn.core.nested.Packed}. */
    ARRAY,
    MAP,
    STRUCT
}
