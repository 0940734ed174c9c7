package dev.tarn.storage.parquet.read;

import dev.tarn.core.TarnException;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.core.vector.ConstantVector;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.parquet.codec.Decompressor;
import dev.tarn.storage.parquet.encoding.CorruptDataException;
import dev.tarn.storage.parquet.metadata.Chunk;
import dev.tarn.storage.parquet.metadata.FileSchema;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import org.jspecify.annotations.Nullable;

/** One column of the table, as one worker reads it from file after file. */
final class ColumnReader {
    private final Column column;
    private final Arena arena;
    private final ChunkReader.Buffers buffers;
    private final Bounds bounds;
    private @Nullable ConstantVector nulls;
    private @Nullable FileSchema boundSchema;
    private @Nullable Binding binding;
    private @Nullable ChunkReader chunkReader;

    ColumnReader(Column column, Arena arena) {
        if (column.type().isNested()) {
            throw TarnException.notSupported("reading the nested column " + column + "; select the other columns");
        }
        this.column = column;
        this.arena = arena;
        this.buffers = new ChunkReader.Buffers(column.type(), arena);
        this.bounds = new Bounds(column.type(), arena);
    }

    /** Prepares for a row group of this file. Nothing is read yet. */
    void begin(ParquetFile file) {
        FileSchema schema = file.footer().schema();
        // The next file of a schema may have values where the last had none.
        if (schema != boundSchema || binding == null) {
            binding = Binding.of(column, file.footer(), file.location());
            boundSchema = schema;
        }
        chunkReader = null;
    }

    Domain bounds(ParquetFile file, int rowGroup) {
        return binding == null
                ? Domain.ONLY_NULL
                : bounds.of(file.footer().chunk(rowGroup, binding.leaf()).statistics(), binding);
    }

    Vector read(ParquetFile file, int rowGroup, long firstRow, Selection selection) {
        Binding bound = binding;
        if (bound == null) {
            if (nulls == null) {
                nulls = ConstantVector.of(column.type(), null, arena);
            }
            return nulls;
        }
        if (chunkReader == null) {
            chunkReader = open(file, rowGroup, bound);
        }
        try {
            return chunkReader.read(firstRow, selection);
        } catch (CorruptDataException e) {
            throw new CorruptDataException(e.getMessage() + " (column " + column.name() + ")", e).in(file.location());
        } catch (ArithmeticException e) {
            throw bound.valueDoesNotFit(column, file.location());
        }
    }

    private ChunkReader open(ParquetFile file, int rowGroup, Binding bound) {
        Chunk chunk = file.footer().chunk(rowGroup, bound.leaf());
        if (!Decompressor.supports(chunk.codec())) {
            throw TarnException.notSupported("the " + chunk.codec() + " compression of " + file.location()
                    + "; rewrite the file with Snappy or Zstandard");
        }
        return new ChunkReader(file, chunk, file.footer().rowCount(rowGroup), bound, buffers);
    }
}
