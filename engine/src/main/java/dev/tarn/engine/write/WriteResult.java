package dev.tarn.engine.write;

/** A write that has taken effect: the number of its rows, and a line for the user. */
public record WriteResult(long rows, String summary) {}
