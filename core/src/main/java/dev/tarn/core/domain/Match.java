package dev.tarn.core.domain;

/** How many rows of a folder or a row group a filter accepts. {@code SOME} is always a safe answer. */
public enum Match {
    NONE,
    SOME,
    ALL
}
