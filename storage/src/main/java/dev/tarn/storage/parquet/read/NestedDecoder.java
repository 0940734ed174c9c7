package dev.tarn.storage.parquet.read;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.Node;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Decodes a nested column. Only the leaves of its declared type are read, and only the selected rows are assembled. */
final class NestedDecoder implements Decoder {
    private final BranchAssembler assembler;
    private final List<EntryReader> readers = new ArrayList<>();

    NestedDecoder(Column column, @Nullable Bytes onlyKey, Arena arena) {
        this.assembler = new BranchAssembler(column, onlyKey, arena);
    }

    @Override
    public boolean bind(@Nullable Node node, ParquetFile file) {
        readers.clear();
        return assembler.bind(node, Assembler.Slots.ROWS, file, readers) && node != null;
    }

    @Override
    public List<Leaf> leaves() {
        return readers.stream().map(EntryReader::leaf).toList();
    }

    @Override
    public void begin(RowGroupFile group) {
        readers.forEach(reader -> reader.begin(group));
    }

    @Override
    public Vector read(long firstRow, Selection selection) {
        for (EntryReader reader : readers) {
            reader.read(firstRow, selection);
        }
        return assembler.assembleRows(selection.count());
    }
}
