package dev.tarn.storage.parquet.read;

import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.Node;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes vectors of one declared type from the row groups of file after file. */
sealed interface Decoder permits FlatDecoder, NestedDecoder {
    /**
     * Prepares for files of this one's schema. Returns false if that holds for this file alone, because a node that it
     * has only NULLs in was left out.
     */
    boolean bind(@Nullable Node node, ParquetFile file);

    /** The leaves that it reads. */
    List<Leaf> leaves();

    /** Starts on a row group. Nothing is read yet. */
    void begin(RowGroupFile group);

    /** The selected rows of the batch that starts at {@code firstRow}, which lies after the last one. */
    Vector read(long firstRow, Selection selection);
}
