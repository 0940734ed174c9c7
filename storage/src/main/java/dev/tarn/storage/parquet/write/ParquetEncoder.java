package dev.tarn.storage.parquet.write;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.format.Encoder;
import dev.tarn.storage.parquet.codec.Compression;
import dev.tarn.storage.parquet.metadata.PartitionRecord;
import java.io.IOException;
import java.nio.channels.WritableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;

/** Writes row groups and footers, for one thread. */
public final class ParquetEncoder implements Encoder {
    /** parquet-java ignores the statistics of strings unless the writer's name has this shape. */
    private static final String CREATED_BY = "tarn version 0.1.0";

    private static final class UnfinishedFile implements FileState {
        private final List<RowGroup> rowGroups = new ArrayList<>();
        private long rowCount;
        private long size;

        @Override
        public long size() {
            return size;
        }
    }

    private final List<Type> types;
    private final StoredSchema schema;
    private final Shredder shredder;
    private final CompressionCodec codec;
    private final FileMetaData footer;
    private final FileOutput output;
    private final ChunkWriter chunks;

    public ParquetEncoder(List<Column> columns, List<Column> partitionColumns, Compression compression, Arena arena) {
        if (columns.isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_QUERY, "A Parquet file needs at least one column besides the partition columns");
        }
        this.types = Column.types(columns);
        this.schema = new StoredSchema(columns);
        this.shredder = new Shredder(arena);
        this.codec = CompressionCodec.valueOf(compression.name());
        this.footer = commonFooter(schema, partitionColumns);
        this.output = new FileOutput(compression, arena);
        this.chunks = new ChunkWriter(output, arena);
    }

    /** The first bytes go out with the first row group, which saves a system call. */
    @Override
    public FileState begin(WritableByteChannel out) {
        return new UnfinishedFile();
    }

    @Override
    public void append(FileState state, List<FlatVector> columns, int offset, int rowCount, WritableByteChannel out)
            throws IOException {
        if (rowCount == 0) {
            return;
        }
        UnfinishedFile file = (UnfinishedFile) state;
        output.resume(file.size);
        long start = output.position();
        List<ColumnMetaData> described = new ArrayList<>();
        Iterator<StoredType> leaves = schema.leaves().iterator();
        for (int column = 0; column < types.size(); column++) {
            if (types.get(column).isNested()) {
                shredder.shred(
                        types.get(column),
                        columns.get(column),
                        offset,
                        rowCount,
                        entries -> described.add(
                                chunks.write(leaves.next(), entries.values(), 0, entries.count(), entries, out)));
            } else {
                described.add(chunks.write(leaves.next(), columns.get(column), offset, rowCount, null, out));
            }
        }
        List<ColumnChunk> written = new ArrayList<>();
        long uncompressed = 0;
        for (ColumnMetaData chunk : described) {
            written.add(new ColumnChunk(0).setMeta_data(chunk.setCodec(codec)));
            uncompressed += chunk.total_uncompressed_size;
        }
        file.size = output.flush(out);
        file.rowCount += rowCount;
        file.rowGroups.add(new RowGroup(written, uncompressed, rowCount)
                .setFile_offset(start)
                .setTotal_compressed_size(file.size - start));
    }

    @Override
    public void finish(FileState state, WritableByteChannel out) throws IOException {
        UnfinishedFile file = (UnfinishedFile) state;
        output.resume(file.size);
        output.writeFooter(footer.setRow_groups(file.rowGroups).setNum_rows(file.rowCount));
        file.size = output.flush(out);
    }

    private static FileMetaData commonFooter(StoredSchema schema, List<Column> partitionColumns) {
        FileMetaData footer = new FileMetaData(1, schema.fields(), 0, List.of())
                .setCreated_by(CREATED_BY)
                .setColumn_orders(
                        Collections.nCopies(schema.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
        if (!partitionColumns.isEmpty()) {
            footer.addToKey_value_metadata(
                    new KeyValue(PartitionRecord.KEY).setValue(PartitionRecord.encode(partitionColumns)));
        }
        return footer;
    }
}
