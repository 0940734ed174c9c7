package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Selection;
import dev.tarn.execution.hash.GroupTable;
import dev.tarn.execution.pipeline.BatchConsumer;
import dev.tarn.execution.pipeline.RowPicker;
import dev.tarn.execution.spill.HashPartitions;
import dev.tarn.execution.spill.MemoryShare;
import dev.tarn.execution.spill.RowSpool;
import org.jspecify.annotations.Nullable;

/**
 * One worker's end of an {@link Aggregation}. It adds rows to its table until that is out of memory, or is large and
 * finds nearly every key new, in which case small tables for partitions are faster. From then on it diverts rows to the
 * partitions, but for those of groups that it has, as long as they are many: so frequent keys never spill.
 */
final class AggregateWorker implements BatchConsumer {
    /** A hash table with more groups than this misses the cache. */
    private static final int CACHED_GROUPS = 1 << 17;

    private static final int ROWS_IN_TRIAL = 1 << 14;
    private static final double FUTILE_SHARE_OF_NEW_KEYS = 0.85;
    /** After diverting this many rows for each group, it tries a larger table, lest memory grow with the rows. */
    private static final int ROWS_BEFORE_RETRY = 64;

    private static final int GROWTH_ON_RETRY = 8;
    private static final int LONGEST_PAUSE = 64;
    private static final int FEW_GROUPS = 256;

    private final Grouping grouping;
    private final AggregateTable table;
    private final HashPartitions partitions;
    private final MemoryShare.Part part;
    private final boolean forced;
    private final int depth;
    private final Arena arena;
    /** What the table took for its first batch, if that had few groups: mostly scratch space, which diverting would not save. */
    private long fixedBytes = -1;

    private long trialSize = CACHED_GROUPS;
    private int trialRows;
    private int groupsBeforeTrial;
    private @Nullable Diversion diversion;
    private RowSpool.@Nullable Writer writer;
    private boolean diverted;
    private boolean full;
    private boolean spilled;

    AggregateWorker(
            Grouping grouping,
            AggregateTable table,
            HashPartitions partitions,
            MemoryShare share,
            int depth,
            Arena arena) {
        this.grouping = grouping;
        this.table = table;
        this.partitions = partitions;
        this.part = share.newPart();
        this.forced = share.isForced();
        this.depth = depth;
        this.arena = arena;
    }

    AggregateTable table() {
        return table;
    }

    boolean hasDiverted() {
        return diverted;
    }

    boolean hasSpilled() {
        return spilled;
    }

    @Override
    public void accept(Batch batch) {
        if (diversion != null) {
            diversion.accept(batch);
        } else {
            table.add(batch);
        }
        // No partitioning can split a single group.
        if (full || table.groupCount() <= 1 || depth >= HashPartitions.MOST_DEPTH) {
            return;
        }
        checkMemory();
        if (diversion == null && (full || isFutile(batch.rowCount()))) {
            diversion = new Diversion();
        } else if (diversion != null && !full && diversion.rowCount > (long) ROWS_BEFORE_RETRY * table.groupCount()) {
            trialSize = (long) GROWTH_ON_RETRY * table.groupCount();
            diversion = null;
        }
    }

    private void checkMemory() {
        if (fixedBytes < 0) {
            fixedBytes = table.groupCount() <= FEW_GROUPS ? table.retainedBytes() : 0;
        }
        long tableBytes = Math.max(table.retainedBytes() - fixedBytes, 1);
        long waitingBytes = writer == null ? 0 : writer.memoryBytes();
        if (part.mustSpill(tableBytes + waitingBytes)) {
            full = forced || waitingBytes < tableBytes;
            spilled = true;
            if (writer != null) {
                writer.spill();
            }
            part.hold(tableBytes);
        }
    }

    private boolean isFutile(int addedRows) {
        trialRows += addedRows;
        if (depth > 0 || trialRows < ROWS_IN_TRIAL) {
            return false;
        }
        boolean mostlyNew = table.groupCount() - groupsBeforeTrial > FUTILE_SHARE_OF_NEW_KEYS * trialRows;
        groupsBeforeTrial = table.groupCount();
        trialRows = 0;
        return mostlyNew && table.groupCount() >= trialSize && table.hashesAmong(CACHED_GROUPS / 2);
    }

    /** Lasts while the table takes no new group. */
    private final class Diversion {
        private final HashPartitions.Splitter splitter = partitions.newSplitter();
        private final GroupTable.Lookup lookup = table.newLookup(arena);
        private final int[] keyColumns = grouping.keyColumns();
        private final RowPicker picker = new RowPicker(grouping.inputTypes(), arena);
        private final Selection known = new Selection();
        private final Selection unknown = new Selection();
        private final int[] groups = new int[Batch.CAPACITY];
        /** Some aggregates grow with their rows, and then even known groups must stop taking them. */
        private final long mostTableBytes = table.retainedBytes() + table.retainedBytes() / 8;

        private long rowCount;
        private int pause;
        private int batchesToSkip;

        void accept(Batch batch) {
            if (batchesToSkip > 0) {
                batchesToSkip--;
            } else if (table.retainedBytes() <= mostTableBytes && findsEnough(batch)) {
                picker.pass(batch, known, rows -> table.addToGroups(rows, groups));
                picker.pass(batch, unknown, this::divert);
                return;
            }
            divert(batch);
        }

        /** Leaves the groups of the known rows at the front of {@link #groups}. */
        private boolean findsEnough(Batch batch) {
            lookup.map(batch.project(keyColumns), groups);
            int found = 0;
            for (int row = 0; row < batch.rowCount(); row++) {
                int group = groups[row];
                known.buffer()[found] = row;
                unknown.buffer()[row - found] = row;
                groups[found] = group;
                found += ~group >>> 31;
            }
            known.setCount(found);
            unknown.setCount(batch.rowCount() - found);
            boolean enough = found > batch.rowCount() / 4;
            pause = enough ? 0 : Math.min(2 * pause + 1, LONGEST_PAUSE);
            batchesToSkip = pause;
            return enough;
        }

        private void divert(Batch batch) {
            if (writer == null) {
                writer = partitions.newWriter();
            }
            diverted = true;
            rowCount += batch.rowCount();
            writer.append(batch, splitter.ofRows(batch));
            if (spilled) {
                writer.spillIfWorthwhile();
            }
        }
    }
}
