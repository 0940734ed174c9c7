package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import java.util.List;

/** COALESCE, and AND and OR as values: each term is evaluated on the rows that those before it left undecided. */
final class ChainNode implements Node {
    enum Rule {
        AND,
        OR,
        COALESCE
    }

    private final Rule rule;
    private final List<Node> terms;
    private final FlatVector result;
    private int[] remaining = Rows.NONE;

    ChainNode(Rule rule, List<Node> terms, FlatVector result) {
        this.rule = rule;
        this.terms = terms;
        this.result = result;
    }

    @Override
    public Vector evaluate(Batch batch, int[] rows, int count) {
        remaining = Rows.reserve(remaining, count);
        System.arraycopy(rows, 0, remaining, 0, count);
        result.reset(batch.rowCount());
        long decisive = rule == Rule.OR ? 1 : 0;
        if (rule != Rule.COALESCE) {
            for (int i = 0; i < count; i++) {
                result.setLong(rows[i], decisive ^ 1);
            }
        }
        int open = count;
        for (int i = 0; i < terms.size() && open > 0; i++) {
            Vector values = terms.get(i).evaluate(batch, remaining, open);
            open = rule == Rule.COALESCE ? takeValues(values, open) : takeTruths(values, open, decisive);
        }
        return Rows.view(result, rows, count);
    }

    private int takeValues(Vector term, int count) {
        Rows.scatter(term, remaining, count, result);
        int open = 0;
        if (result.mayHaveNulls()) {
            for (int i = 0; i < count; i++) {
                remaining[open] = remaining[i];
                open += result.isNull(remaining[i]) ? 1 : 0;
            }
        }
        return open;
    }

    private int takeTruths(Vector term, int count, long decisive) {
        FlatVector values = term.values();
        int[] slots = Vectors.slotsOf(term);
        int open = 0;
        for (int i = 0; i < count; i++) {
            int row = remaining[i];
            if (values.isNull(slots[i])) {
                result.setNull(row);
                remaining[open++] = row;
            } else if (values.getLong(slots[i]) == decisive) {
                result.setLong(row, decisive);
                result.setValid(row);
            } else {
                remaining[open++] = row;
            }
        }
        return open;
    }
}
