package dev.tarn.execution.hash;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;

/** A way in which a {@link GroupTable} numbers its keys. */
sealed interface Numbering permits ColumnNumbering, RowNumbering {
    int size();

    void add(Batch keys, int[] groups);

    GroupTable.Lookup newLookup(Arena scratch);

    /** Fills a vector for each column with the keys of some groups. Both arrays may be overwritten. */
    void read(int[] groups, int[] spare, int count, FlatVector[] keys);

    /** How many of its tables are hashed, and hold at least this many values. */
    int hashedTables(int leastSize);
}
