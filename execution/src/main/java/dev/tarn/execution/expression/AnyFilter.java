package dev.tarn.execution.expression;

import dev.tarn.core.vector.Batch;
import java.util.List;

/** OR. Each term sees the rows that no earlier one passed. */
final class AnyFilter implements Filter {
    private final List<Filter> terms;
    private int[] passed = Rows.NONE;
    private int[] remaining = Rows.NONE;

    AnyFilter(List<Filter> terms) {
        this.terms = terms;
    }

    @Override
    public int select(Batch batch, int[] rows, int count, int[] selected) {
        passed = Rows.reserve(passed, count);
        remaining = Rows.reserve(remaining, count);
        int[] open = rows;
        int openCount = count;
        for (int i = 0; i < terms.size() && openCount > 0; i++) {
            int found = terms.get(i).select(batch, open, openCount, passed);
            if (found > 0) {
                openCount = Rows.subtract(open, openCount, passed, found, remaining);
                open = remaining;
            }
        }
        return openCount == count ? 0 : Rows.subtract(rows, count, open, openCount, selected);
    }
}
