package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import java.util.List;

/** CASE. Each condition sees the rows that no earlier one took, and each result only the rows that its condition did. */
final class CaseNode implements Node {
    record Branch(Filter condition, Node result) {}

    private final List<Branch> branches;
    private final Node otherwise;
    private final FlatVector result;
    private int[] taken = Rows.NONE;
    private int[] remaining = Rows.NONE;

    CaseNode(List<Branch> branches, Node otherwise, FlatVector result) {
        this.branches = branches;
        this.otherwise = otherwise;
        this.result = result;
    }

    @Override
    public Vector evaluate(Batch batch, int[] rows, int count) {
        taken = Rows.reserve(taken, count);
        remaining = Rows.reserve(remaining, count);
        result.reset(batch.rowCount());
        int[] open = rows;
        int openCount = count;
        for (int i = 0; i < branches.size() && openCount > 0; i++) {
            Branch branch = branches.get(i);
            int found = branch.condition.select(batch, open, openCount, taken);
            if (found > 0) {
                Rows.scatter(branch.result.evaluate(batch, taken, found), taken, found, result);
                openCount = Rows.subtract(open, openCount, taken, found, remaining);
                open = remaining;
            }
        }
        if (openCount > 0) {
            Rows.scatter(otherwise.evaluate(batch, open, openCount), open, openCount, result);
        }
        return Rows.view(result, rows, count);
    }
}
