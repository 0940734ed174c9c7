package dev.tarn.engine.table;

import dev.tarn.core.type.Column;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.storage.catalog.QualifiedName;
import java.util.List;

/** A table of {@code information_schema}, with the rows that it has for one statement. */
public record SystemTable(QualifiedName name, List<Column> columns, PlanNode rows) implements Relation {}
