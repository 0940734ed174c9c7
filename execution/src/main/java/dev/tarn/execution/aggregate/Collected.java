package dev.tarn.execution.aggregate;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.nested.Packer;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/** Keeps every row of its arguments, in a chain for each group, and makes the result of them at the end. */
final class Collected implements Accumulator {
    /** Sets a result from the kept rows of a group, of which there is at least one. */
    interface Finisher {
        void write(FlatVector[] columns, int[] rows, Packer packer, FlatVector results, int row);
    }

    private static final int COUNT = 8;

    private final FlatVector[] columns;
    /** For each row, the one before it in its group. */
    private final States previous;
    /** For each group, its last row and its number of rows. */
    private final States chains;

    private final boolean sorted;
    private final Finisher finisher;
    private final Packer packer;
    private int rowCount;

    /** @param sorted whether the last argument is a key that orders the rows */
    Collected(List<Type> types, boolean sorted, Finisher finisher, Arena arena) {
        this.columns = types.stream().map(type -> new FlatVector(type, arena)).toArray(FlatVector[]::new);
        this.previous = new States(1, arena);
        this.chains = new States(2, arena);
        this.sorted = sorted;
        this.finisher = finisher;
        this.packer = new Packer(arena);
    }

    static void array(FlatVector[] columns, int[] rows, Packer packer, FlatVector results, int row) {
        packer.begin();
        for (int kept : rows) {
            packer.add(columns[0], kept);
        }
        packer.finish(results, row);
    }

    /** Each text but the first comes after the separator of its row, if there is such an argument. */
    static void text(FlatVector[] columns, int[] rows, Packer unused, FlatVector results, int row) {
        FlatVector texts = columns[0];
        FlatVector separators = columns.length > 1 && columns[1].type().kind() == Kind.VARCHAR ? columns[1] : null;
        long length = 0;
        for (int i = 0; i < rows.length; i++) {
            length += texts.length(rows[i]) + (i == 0 || separators == null ? 0L : separators.length(rows[i]));
        }
        if (length > Integer.MAX_VALUE) {
            throw new TarnException(ErrorCode.LIMIT_EXCEEDED, "The result of listagg cannot be larger than 2 GB");
        }
        long target = results.allocateBytes(row, (int) length);
        for (int i = 0; i < rows.length; i++) {
            target =
                    append(texts, rows[i], i == 0 || separators == null ? target : append(separators, rows[i], target));
        }
    }

    @Override
    public void grow(int groupCount) {
        chains.grow(groupCount);
    }

    @Override
    public void add(Groups groups, Batch arguments) {
        for (int i = 0; i < columns.length; i++) {
            Vectors.append(arguments.column(i), arguments.rowCount(), columns[i], rowCount);
        }
        previous.grow(rowCount + arguments.rowCount());
        for (int row = 0; row < arguments.rowCount(); row++) {
            link(groups.ids()[row]);
        }
    }

    @Override
    public void merge(Accumulator other, int[] otherGroups, int[] groups) {
        Collected source = (Collected) other;
        int[][] sourceRows = source.rowsOf(otherGroups);
        for (int i = 0; i < groups.length; i++) {
            int[] rows = sourceRows[i];
            int end = Math.addExact(rowCount, rows.length);
            for (int column = 0; column < columns.length; column++) {
                columns[column].grow(end);
                Vectors.gather(source.columns[column], rows, rows.length, columns[column], rowCount);
                Vectors.ownStrings(columns[column], rowCount, rows.length);
            }
            previous.grow(end);
            while (rowCount < end) {
                link(groups[i]);
            }
        }
    }

    @Override
    public void write(int group, FlatVector results, int row) {
        write(rowsOf(group)[0], results, row);
    }

    @Override
    public void write(int[] groups, FlatVector results) {
        int[][] rows = rowsOf(groups);
        for (int row = 0; row < groups.length; row++) {
            write(rows[row], results, row);
        }
    }

    private void write(int[] kept, FlatVector results, int row) {
        int[] rows = kept;
        if (rows.length == 0) {
            results.setNull(row);
            return;
        }
        if (sorted) {
            FlatVector keys = columns[columns.length - 1];
            rows = Arrays.stream(rows)
                    .boxed()
                    .sorted((a, b) -> Vectors.compare(keys, a, keys, b))
                    .mapToInt(Integer::intValue)
                    .toArray();
        }
        synchronized (packer) {
            packer.clear();
            finisher.write(columns, rows, packer, results, row);
        }
    }

    private void link(int group) {
        long chain = chains.address(group);
        Memory.putLong(previous.address(rowCount), Memory.getLong(chain));
        Memory.putLong(chain, rowCount++);
        States.increase(chain + COUNT, 1);
    }

    /** Takes a step along all chains at once, so that their cache misses overlap. */
    private int[][] rowsOf(int... groups) {
        int[][] rows = new int[groups.length][];
        int[] unfinished = new int[groups.length];
        int count = 0;
        for (int i = 0; i < groups.length; i++) {
            long chain = chains.address(groups[i]);
            rows[i] = new int[(int) Memory.getLong(chain + COUNT)];
            if (rows[i].length > 0) {
                rows[i][rows[i].length - 1] = (int) Memory.getLong(chain);
                unfinished[count++] = i;
            }
        }
        for (int known = 1; count > 0; known++) {
            int kept = 0;
            for (int i = 0; i < count; i++) {
                int[] own = rows[unfinished[i]];
                int last = own.length - known;
                if (last > 0) {
                    own[last - 1] = (int) Memory.getLong(previous.address(own[last]));
                    unfinished[kept++] = unfinished[i];
                }
            }
            count = kept;
        }
        return rows;
    }

    private static long append(FlatVector texts, int row, long target) {
        Memory.copy(texts.address(row), target, texts.length(row));
        return target + texts.length(row);
    }
}
