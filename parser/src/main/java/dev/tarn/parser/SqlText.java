package dev.tarn.parser;

/** The text of one statement and where it starts in its script, counted from 1, so that errors point there. */
public record SqlText(String text, int line, int column) {
    public static SqlText of(String text) {
        return new SqlText(text, 1, 1);
    }
}
