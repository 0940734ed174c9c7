package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.RowStore;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.SortKey;
import dev.tarn.execution.plan.WindowCall;
import dev.tarn.execution.sort.SortSink;
import dev.tarn.execution.sort.SortWords;
import java.util.Arrays;

/**
 * Finds, without sorting, the rows that may rank among the first few of their partitions. Each partition has a heap of
 * the best words of the first ORDER BY key, and a row behind all of those has too many before it.
 */
final class RankCandidates implements SortSink.Candidates {
    /** The search is given up when more than one row in this many would be left anyway. */
    private static final int LEAST_GAIN = 3;

    private final PlanNode.Window node;
    private final WindowCall call;
    private final boolean tiesPeers;
    private final QueryContext context;

    RankCandidates(PlanNode.Window node, QueryContext context) {
        this.node = node;
        this.call = node.calls().get(0);
        this.tiesPeers = call.function().equals(WindowFunction.RANK.sqlName());
        this.context = context;
    }

    @Override
    public int[] among(RowStore store, int[] rows) {
        if (node.rankLimit() > rows.length / LEAST_GAIN || call.partitionKeys() == 0) {
            return rows;
        }
        int size = (int) node.rankLimit();
        try (Arena scratch = new Arena(context.memory())) {
            PartitionNumbers numbers = PartitionNumbers.of(
                    store,
                    node.keys().subList(0, call.partitionKeys()),
                    rows.length / LEAST_GAIN / size,
                    context,
                    scratch);
            if (numbers == null) {
                return rows;
            }
            int[] partitions = numbers.ofRow();
            scratch.charge((long) Long.BYTES * numbers.count() * size);
            long[] heaps = new long[numbers.count() * size];
            Arrays.fill(heaps, Long.MAX_VALUE);
            for (int row = 0; row < rows.length; row++) {
                offer(heaps, partitions[row] * size, size, word(store, row));
            }
            int kept = 0;
            for (int row = 0; row < rows.length; row++) {
                rows[kept] = row;
                kept += word(store, row) <= heaps[partitions[row] * size] ? 1 : 0;
            }
            return Arrays.copyOf(rows, kept);
        }
    }

    /** Without ORDER BY all rows are peers, which only {@code row_number} tells apart. */
    private long word(RowStore store, int row) {
        if (row % Batch.CAPACITY == 0) {
            context.cancellation().check();
        }
        if (call.peerKeys() == call.partitionKeys()) {
            return tiesPeers ? 0 : row;
        }
        SortKey key = node.keys().get(call.partitionKeys());
        return SortWords.firstWord(key, store.column(key.column()), row);
    }

    /** A heap has its greatest word first, and takes a lesser one in that one's place. */
    private static void offer(long[] heaps, int first, int size, long word) {
        if (word >= heaps[first]) {
            return;
        }
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && heaps[first + child + 1] > heaps[first + child] ? 1 : 0;
            if (heaps[first + child] <= word) {
                break;
            }
            heaps[first + at] = heaps[first + child];
            at = child;
        }
        heaps[first + at] = word;
    }
}
