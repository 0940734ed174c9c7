package dev.tarn.execution.plan;

public record SortKey(int column, boolean descending, boolean nullsFirst) {}
