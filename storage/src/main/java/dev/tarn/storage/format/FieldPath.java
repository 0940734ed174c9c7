package dev.tarn.storage.format;

import java.util.List;

/** A field within a column of a table, reached through structs alone. */
public record FieldPath(int column, List<String> names) {}
