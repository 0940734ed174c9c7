package dev.tarn.parser;

import dev.tarn.core.TarnException;
import java.util.List;

/** Splits a script into its statements. */
public final class Scripts {
    private Scripts() {}

    public static List<SqlText> split(String script) {
        throw TarnException.notSupported("scripts");
    }
}
