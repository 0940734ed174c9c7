package dev.tarn.execution.scan;

/** A piece of a scan that one worker takes. */
public interface Morsel {}
