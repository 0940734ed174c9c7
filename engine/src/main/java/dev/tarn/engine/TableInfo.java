package dev.tarn.engine;

import dev.tarn.core.type.Column;
import java.util.List;

/**
 * A table or a view in a session's catalog.
 *
 * @param columns what {@code SELECT *} gives; none for a view whose query is no longer valid
 */
public record TableInfo(String database, String name, boolean isView, List<Column> columns) {}
