package dev.tarn.parser;

import dev.tarn.core.TarnException;

/** Parses one statement, which may end in a semicolon. */
public final class Parser {
    /** The table function that {@code FROM 'path'} calls. It picks the format by the path. */
    public static final String FILE_FUNCTION = "$file";

    private Parser() {}

    public static Statement parse(String sql) {
        return parse(SqlText.of(sql));
    }

    /** The positions in errors and in the tree are those of the script. */
    public static Statement parse(SqlText sql) {
        throw TarnException.notSupported("parsing");
    }
}
