package dev.tarn.storage.parquet.read;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.memory.IntList;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.DictionaryVector;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.parquet.metadata.Node;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves the values of a leaf, or their ids, to their slots, and makes the other slots NULL. */
final class LeafAssembler implements Assembler {
    private final Column column;
    private final EntryReader reader;
    private final IntList slotIds;
    private Slots slots = Slots.ROWS;
    private boolean stored;

    LeafAssembler(Column column, Arena arena) {
        this.column = column;
        this.reader = new EntryReader(column.type(), arena);
        this.slotIds = new IntList(arena);
    }

    @Override
    public boolean bind(@Nullable Node node, Slots around, ParquetFile file, List<EntryReader> readers) {
        Binding binding = Binding.of(column, node, file);
        slots = around;
        stored = binding != null;
        if (binding != null) {
            reader.bind(binding.leaf(), binding);
            readers.add(reader);
        }
        return stored || node == null;
    }

    @Override
    public Vector assemble(int slotCount) {
        FlatVector values = reader.values();
        if (!stored) {
            return Assembler.allNull(values, slotCount);
        }
        Entries entries = reader.entries();
        boolean hasNulls = reader.valueCount() != slotCount;
        check(!hasNulls || entries.countDefined(0, entries.count(), slots.definition()) == slotCount, UNEVEN);
        ChunkDictionary dictionary = reader.dictionary();
        if (dictionary != null) {
            int[] ids = hasNulls ? spreadIds(entries, slotCount, dictionary.nullId()) : reader.ids();
            return new DictionaryVector(dictionary.get(), ids);
        }
        if (hasNulls) {
            values.grow(slotCount);
            spread(values, entries, slotCount);
        }
        return values;
    }

    private int[] spreadIds(Entries entries, int slotCount, int nullId) {
        int[] definitions = entries.definitions();
        int definedAt = reader.leaf().definedAt();
        int[] ids = reader.ids();
        int[] spread = slotIds.reserve(slotCount);
        for (int entry = 0, slot = 0, value = 0; slot < slotCount; entry++) {
            spread[slot] = definitions[entry] == definedAt ? ids[value++] : nullId;
            slot += definitions[entry] >= slots.definition() ? 1 : 0;
        }
        return spread;
    }

    /** From the end, so that no value is overwritten before it has moved. */
    private void spread(FlatVector values, Entries entries, int slotCount) {
        int[] definitions = entries.definitions();
        int definedAt = reader.leaf().definedAt();
        int present = slots.definition();
        boolean narrow = values.layout().width() == Long.BYTES;
        int value = reader.valueCount();
        for (int entry = entries.count() - 1, slot = slotCount; slot > value; entry--) {
            if (definitions[entry] == definedAt) {
                slot--;
                value--;
                if (narrow) {
                    values.setLong(slot, values.getLong(value));
                } else {
                    values.setInt128(slot, values.getLow(value), values.getHigh(value));
                }
            } else if (definitions[entry] >= present) {
                values.setNull(--slot);
            }
        }
    }
}
