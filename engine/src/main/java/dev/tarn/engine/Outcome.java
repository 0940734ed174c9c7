package dev.tarn.engine;

import dev.tarn.core.type.Column;
import dev.tarn.execution.plan.PlanNode;
import java.util.List;
import java.util.OptionalLong;

/** What a statement gives. */
sealed interface Outcome {
    /** Rows that are yet to be computed. */
    record Rows(List<Column> columns, PlanNode plan) implements Outcome {}

    /** Work that is finished, with a line for the user. */
    record Done(OptionalLong updateCount, String summary) implements Outcome {}
}
