package dev.tarn.bench;

/** The same work, as each engine does it. */
record Workload(String name, Task tarn, Task duckDb) {}
