package dev.tarn.execution.hash;

import dev.tarn.core.Cancellation;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Slices;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.core.vector.Vectors;
import java.util.Arrays;
import java.util.List;

/**
 * Numbers the distinct rows of some key columns from 0, without gaps. NULL equals NULL here, NaN equals NaN, and the two
 * zeros are one. With no columns, all rows are group 0.
 *
 * <p>Each column numbers its own values, and the numbers are then combined two at a time. Every step is a loop over one
 * array, and most are a direct index: dictionaries, small ranges and pairs of small ids are never hashed.
 */
public final class GroupTable {
    /** What a lookup gives for a key that was never added. */
    public static final int ABSENT = ValueTable.ABSENT;

    private final List<Type> types;
    private final ValueTable[] columns;
    /** Table {@code i} pairs the id of columns 0 to {@code i} with that of column {@code i + 1}. */
    private final PairTable[] pairs;

    private final Mapper adder;
    private int size;

    public GroupTable(List<Type> types, Cancellation cancellation, Arena arena) {
        this.types = types;
        this.columns = types.stream()
                .map(type -> ValueTable.of(type, cancellation, arena))
                .toArray(ValueTable[]::new);
        this.pairs = new PairTable[Math.max(columns.length - 1, 0)];
        Arrays.setAll(pairs, unused -> new PairTable(cancellation, arena));
        this.adder = new Mapper(true, arena);
    }

    public int size() {
        return size;
    }

    /** Finds or makes the group of each row of a batch of the key columns. For one thread at a time. */
    public void add(Batch keys, int[] groups) {
        adder.map(keys, groups);
        size = pairs.length > 0 ? pairs[pairs.length - 1].size() : columns.length > 0 ? columns[0].size : 1;
    }

    /** For one thread. Many may look up at once, after the last {@link #add}. */
    public Mapper newLookup(Arena scratch) {
        return new Mapper(false, scratch);
    }

    /** For one thread. */
    public KeyReader newKeyReader(Arena scratch) {
        return new KeyReader(scratch);
    }

    /** The distinct values of one column, in the first {@link #distinctCount} slots. */
    public FlatVector distinctValues(int column) {
        return columns[column].values;
    }

    public int distinctCount(int column) {
        return columns[column].size;
    }

    /** Maps rows to their groups. */
    public final class Mapper {
        private final boolean adding;
        private final ColumnMapper[] mappers = new ColumnMapper[columns.length];
        private final int[] columnIds = new int[pairs.length > 0 ? Batch.CAPACITY : 0];
        private final FlatVector packed;

        private Mapper(boolean adding, Arena arena) {
            this.adding = adding;
            this.packed = new FlatVector(Type.BIGINT, arena);
            Arrays.setAll(mappers, i -> new ColumnMapper(columns[i], adding, arena));
        }

        public void map(Batch keys, int[] groups) {
            int count = keys.rowCount();
            if (mappers.length == 0) {
                Arrays.fill(groups, 0, count, adding || size > 0 ? 0 : ABSENT);
                return;
            }
            mappers[0].map(keys.column(0), count, groups);
            for (int i = 1; i < mappers.length; i++) {
                mappers[i].map(keys.column(i), count, columnIds);
                if (adding) {
                    pairs[i - 1].widen(columns[i].size);
                }
                pairs[i - 1].map(groups, columnIds, count, packed, adding);
            }
        }
    }

    /** Reads the keys of groups back. */
    public final class KeyReader {
        private final FlatVector[] keys;
        private final int[] leftIds = new int[Batch.CAPACITY];
        private final int[] rightIds = new int[Batch.CAPACITY];

        private KeyReader(Arena arena) {
            this.keys = types.stream().map(type -> new FlatVector(type, arena)).toArray(FlatVector[]::new);
        }

        /** The keys of consecutive groups, valid until the next call. */
        public Batch readRange(int first, int count) {
            for (int i = 0; i < count; i++) {
                leftIds[i] = first + i;
            }
            return unpair(count);
        }

        /** The keys of the groups listed from {@code offset} on, valid until the next call. */
        public Batch read(int[] groups, int offset, int count) {
            System.arraycopy(groups, offset, leftIds, 0, count);
            return unpair(count);
        }

        /** A hash of a row that was just read, on which all tables with these types agree. */
        public long hash(int row) {
            long hash = 0;
            for (FlatVector key : keys) {
                long word = key.isNull(row)
                        ? 0
                        : switch (key.layout()) {
                            case LONG, DOUBLE -> key.getLong(row);
                            case INT128 -> key.getLow(row);
                            case BYTES -> Slices.hash(key.address(row), key.length(row));
                        };
                hash = Slices.mix(hash + word + 1);
            }
            return Slices.mix(hash);
        }

        private Batch unpair(int count) {
            for (int column = keys.length - 1; column >= 0; column--) {
                if (column > 0) {
                    PairTable pair = pairs[column - 1];
                    for (int i = 0; i < count; i++) {
                        rightIds[i] = pair.right(leftIds[i]);
                        leftIds[i] = pair.left(leftIds[i]);
                    }
                }
                int[] ids = column > 0 ? rightIds : leftIds;
                Vectors.gather(columns[column].values, ids, count, keys[column].reset(count), 0);
            }
            return new Batch(count, Arrays.copyOf(keys, keys.length, Vector[].class));
        }
    }
}
