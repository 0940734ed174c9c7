package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.text.InferredTypeException;
import java.util.HashSet;
import java.util.Set;

/** Whether one statement still takes the types of large text files from samples, and for which formats it has. */
final class Sampling {
    private final Set<FileFormat> sampled = new HashSet<>();
    private boolean over;
    private boolean mayLackColumns;

    boolean isOver() {
        return over;
    }

    /** Returns false if it was over already. */
    boolean end() {
        boolean wasOn = !over;
        over = true;
        return wasOn;
    }

    /** A header names every column, but a sample of JSON shows only the keys that are in it. */
    void reliedOn(FileFormat format, boolean forNames) {
        sampled.add(format);
        mayLackColumns |= forNames;
    }

    boolean mayLackColumns() {
        return mayLackColumns;
    }

    /** Whether examining every value might cure the failure. */
    boolean mayHaveCaused(TarnException failure) {
        boolean isOfBinding = failure.code() == ErrorCode.COLUMN_NOT_FOUND || failure.code() == ErrorCode.TYPE_MISMATCH;
        return failure instanceof InferredTypeException || (isOfBinding && mayLackColumns);
    }

    /** Whether the plan gives rows while it still reads a sampled file. A glance under a small LIMIT is let off. */
    boolean streamsFromSamples(PlanNode plan) {
        if (plan instanceof PlanNode.Scan scan) {
            return sampled.contains(scan.table().format());
        }
        boolean waits = plan instanceof PlanNode.Aggregate
                || plan instanceof PlanNode.Sort
                || plan instanceof PlanNode.Window
                || plan instanceof PlanNode.TopN;
        boolean glances = plan instanceof PlanNode.Limit limit && limit.count() <= Batch.CAPACITY;
        return !waits && !glances && plan.inputs().stream().anyMatch(this::streamsFromSamples);
    }
}
