package dev.tarn.execution.join;

import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Layout;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.Evaluator;
import dev.tarn.execution.expression.ExpressionCompiler;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.sort.RowSorter;
import dev.tarn.execution.sort.SortWords;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * An index for a join on inequalities alone. The build rows are sorted by the column of the first, and each inequality
 * cuts off one end of that order by a binary search: in the column's running maximum from the front, or its running
 * minimum from the back. That is exact for the sorted column, and for one that rises with it, as the ends of intervals
 * do with their starts. The join's condition still decides each pair.
 */
final class SortedIndex implements JoinIndex {
    /** For fewer rows, trying them all is as quick as searching. */
    static final int FEWEST_ROWS = 16;

    private static final int MOST_INEQUALITIES = 2;

    private final List<Inequality> inequalities;
    private final QueryContext context;
    private final int[] order;
    private final int[] nextRows;
    /** For each inequality, its column's running extreme, which never falls along the order. */
    private final long[][] extremes;

    SortedIndex(RowStore store, List<Inequality> all, QueryContext context, Arena arena) {
        this.inequalities = all.subList(0, Math.min(all.size(), MOST_INEQUALITIES));
        this.context = context;
        arena.charge((8L + 8L * inequalities.size()) * store.rowCount());
        this.order = sort(store.column(inequalities.get(0).buildColumn()), store.rowCount(), context);
        this.nextRows = new int[store.rowCount()];
        for (int i = 0; i < order.length; i++) {
            nextRows[order[i]] = i + 1 < order.length ? order[i + 1] : END;
        }
        this.extremes = inequalities.stream()
                .map(inequality -> runningExtremes(store.column(inequality.buildColumn()), inequality.fromBelow()))
                .toArray(long[][]::new);
    }

    @Override
    public boolean isUnique() {
        return false;
    }

    @Override
    public Lookup newLookup(Arena scratch) {
        ExpressionCompiler compiler = new ExpressionCompiler(context, scratch);
        return new SortedLookup(inequalities.stream()
                .map(inequality -> compiler.compile(inequality.probeValue()))
                .toList());
    }

    /** Leaves out the NULLs, which match nothing. */
    private static int[] sort(FlatVector column, int rowCount, QueryContext context) {
        int[] rows =
                IntStream.range(0, rowCount).filter(row -> !column.isNull(row)).toArray();
        RowStore alone = new RowStore(new FlatVector[] {column}, rowCount);
        RowSorter.sort(alone, rows, List.of(new SortKey(0, false, false)), Long.MAX_VALUE, context);
        return rows;
    }

    private long[] runningExtremes(FlatVector column, boolean fromBelow) {
        long[] running = new long[order.length];
        long extreme = fromBelow ? Long.MIN_VALUE : Long.MAX_VALUE;
        for (int step = 0; step < order.length; step++) {
            if (step % Batch.CAPACITY == 0) {
                context.cancellation().check();
            }
            int place = fromBelow ? step : order.length - 1 - step;
            if (!column.isNull(order[place])) {
                long word = word(column, order[place]);
                extreme = fromBelow ? Math.max(extreme, word) : Math.min(extreme, word);
            }
            running[place] = extreme;
        }
        return running;
    }

    /** Never orders two values the wrong way round, though it may not tell them apart. */
    private static long word(FlatVector values, int slot) {
        if (values.layout() != Layout.INT128) {
            return SortWords.word(values, slot, 0);
        }
        long low = values.getLow(slot);
        long high = values.getHigh(slot);
        return high == low >> 63 ? low : high < 0 ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    /** How many of the ascending words are less than this one, or no greater if ties count. */
    private static int countBefore(long[] words, long word, boolean ties) {
        int low = 0;
        for (int high = words.length; low < high; ) {
            int middle = (low + high) >>> 1;
            if (words[middle] < word || (ties && words[middle] == word)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private final class SortedLookup implements Lookup {
        private final List<Evaluator> values;
        private final int[] starts = new int[Batch.CAPACITY];
        private final int[] ends = new int[Batch.CAPACITY];
        private final int[] lastRows = new int[Batch.CAPACITY];

        SortedLookup(List<Evaluator> values) {
            this.values = values;
        }

        @Override
        public int start(Batch probe, int[] probeRows, int[] buildRows) {
            Arrays.fill(starts, 0, probe.rowCount(), 0);
            Arrays.fill(ends, 0, probe.rowCount(), order.length);
            for (int i = 0; i < values.size(); i++) {
                narrow(i, probe);
            }
            int count = 0;
            for (int row = 0; row < probe.rowCount(); row++) {
                if (starts[row] < ends[row]) {
                    lastRows[row] = order[ends[row] - 1];
                    probeRows[count] = row;
                    buildRows[count++] = order[starts[row]];
                }
            }
            return count;
        }

        @Override
        public void advance(int[] probeRows, int[] buildRows, int count) {
            for (int i = 0; i < count; i++) {
                buildRows[i] = buildRows[i] == lastRows[probeRows[i]] ? END : nextRows[buildRows[i]];
            }
        }

        private void narrow(int inequality, Batch probe) {
            Vector value;
            try {
                value = values.get(inequality).evaluate(probe);
            } catch (TarnException failure) {
                if (failure.code().isCausedByValue()) {
                    // Another term may guard against that value, so only the whole condition may fail for it.
                    return;
                }
                throw failure;
            }
            boolean fromBelow = inequalities.get(inequality).fromBelow();
            for (int row = 0; row < probe.rowCount(); row++) {
                if (value.isNull(row)) {
                    ends[row] = 0;
                    continue;
                }
                int cut = countBefore(extremes[inequality], word(value.values(), value.slot(row)), !fromBelow);
                if (fromBelow) {
                    starts[row] = Math.max(starts[row], cut);
                } else {
                    ends[row] = Math.min(ends[row], cut);
                }
            }
        }
    }
}
