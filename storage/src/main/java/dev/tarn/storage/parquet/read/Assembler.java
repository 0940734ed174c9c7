package dev.tarn.storage.parquet.read;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.parquet.encoding.BitPacking;
import dev.tarn.storage.parquet.metadata.Node;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Builds the values of one part of a nested column's declared type, for a whole batch at a time. A part has a slot for
 * each item of the nearest array or map around it, or else for each row.
 */
sealed interface Assembler permits LeafAssembler, BranchAssembler {
    String UNEVEN = "the levels of a nested column do not agree";

    /** An entry begins a slot if its repetition level is at most the one, and its definition level at least the other. */
    record Slots(int repetition, int definition) {
        static final Slots ROWS = new Slots(0, 0);

        /** 1 or 0. */
        int beginAt(int repetitionLevel, int definitionLevel) {
            return ~((repetition - repetitionLevel) | (definitionLevel - definition)) >>> 31;
        }
    }

    static Assembler of(Column column, Arena arena) {
        return column.type().isNested() ? new BranchAssembler(column, null, arena) : new LeafAssembler(column, arena);
    }

    /** As {@link Decoder#bind}. Adds the readers that must have read a batch before it can be assembled. */
    boolean bind(@Nullable Node node, Slots slots, ParquetFile file, List<EntryReader> readers);

    /** Fails unless there are that many slots. */
    Vector assemble(int slotCount);

    static FlatVector allNull(FlatVector vector, int count) {
        Memory.fill(vector.reset(count).validity(), BitPacking.bytesFor(count, 1), (byte) 0);
        return vector;
    }
}
