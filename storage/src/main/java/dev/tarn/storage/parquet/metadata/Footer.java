package dev.tarn.storage.parquet.metadata;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.storage.parquet.encoding.CorruptDataException;
import dev.tarn.storage.parquet.metadata.Leaf.Form;
import java.util.List;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.jspecify.annotations.Nullable;

/** A validated footer, cut down to what a scan needs. Row groups without rows are left out. Immutable. */
public final class Footer {
    /** "PAR1", with which a file begins and ends. */
    public static final int MAGIC = 0x31524150;

    private static final int FIXED_WEIGHT = 400;
    private static final int CHUNK_WEIGHT = 200;

    private final FileSchema schema;
    private final int checksum;
    private final long[] rowCounts;
    private final Chunk[] chunks;
    private long rowCount;
    private long weight = FIXED_WEIGHT;

    Footer(FileMetaData metadata, FileSchema schema, long dataEnd, int checksum) {
        List<RowGroup> groups = metadata.row_groups.stream()
                .filter(group -> group.num_rows != 0)
                .toList();
        for (RowGroup group : groups) {
            check(group.columns.size() == schema.leaves().size(), "a row group does not match the schema");
            check(group.num_rows > 0 && schema.leaves().size() > 0, "a row group has an impossible number of rows");
            rowCount += group.num_rows;
            check(rowCount > 0, "it claims too many rows");
            for (ColumnChunk chunk : group.columns) {
                check(chunk.isSetMeta_data() && chunk.meta_data.isSetCodec(), "a column chunk is not described");
                check(chunk.meta_data.num_values >= group.num_rows, "a column has fewer values than there are rows");
            }
        }
        this.schema = schema;
        this.checksum = checksum;
        this.rowCounts = new long[groups.size()];
        this.chunks = new Chunk[groups.size() * schema.leaves().size()];
        for (int index = 0; index < groups.size(); index++) {
            RowGroup group = groups.get(index);
            rowCounts[index] = group.num_rows;
            for (Leaf leaf : schema.leaves()) {
                Chunk chunk = chunk(group, leaf, dataEnd, isOrdered(metadata, leaf));
                chunks[index * schema.leaves().size() + leaf.position()] = chunk;
                weight += CHUNK_WEIGHT + chunk.statistics().boundBytes();
            }
        }
        weight += 8L * chunks.length;
    }

    public FileSchema schema() {
        return schema;
    }

    public long rowCount() {
        return rowCount;
    }

    public int rowGroupCount() {
        return rowCounts.length;
    }

    public long rowCount(int rowGroup) {
        return rowCounts[rowGroup];
    }

    public Chunk chunk(int rowGroup, Leaf leaf) {
        return chunks[rowGroup * schema.leaves().size() + leaf.position()];
    }

    /** Whether a node is known to hold nothing but NULLs, so that its type says nothing. */
    public boolean hasOnlyNulls(Node node) {
        if (!(node instanceof Leaf leaf)) {
            return node.anyLeaf() == null;
        }
        boolean onlyNulls = true;
        for (int rowGroup = 0; onlyNulls && rowGroup < rowCounts.length; rowGroup++) {
            onlyNulls = chunk(rowGroup, leaf).statistics().hasOnlyNulls();
        }
        return onlyNulls || leaf.form() == Form.ALWAYS_NULL;
    }

    /** Of the stored bytes. */
    int checksum() {
        return checksum;
    }

    /** Roughly the bytes of heap that caching it takes. */
    long weight() {
        return weight;
    }

    private static Chunk chunk(RowGroup group, Leaf leaf, long dataEnd, boolean ordered) {
        ColumnChunk stored = group.columns.get(leaf.position());
        ColumnMetaData column = stored.meta_data;
        check(column.type == leaf.physical(), "a column chunk is not of its column's type");
        check(
                leaf.repetition() > 0 || column.num_values == group.num_rows,
                "a column has more values than there are rows");
        check(!stored.isSetFile_path() || stored.file_path.isEmpty(), "it only points to columns in other files");
        // Some writers say that there is no dictionary with an offset of 0.
        long start = column.dictionary_page_offset > 0
                ? Math.min(column.dictionary_page_offset, column.data_page_offset)
                : column.data_page_offset;
        Extent pages = within(start, column.total_compressed_size, dataEnd);
        if (pages == null) {
            throw new CorruptDataException("a column chunk lies outside it");
        }
        Statistics statistics = column.isSetStatistics() ? column.statistics : new Statistics();
        long bloomLength =
                column.isSetBloom_filter_length() ? column.bloom_filter_length : dataEnd - column.bloom_filter_offset;
        return new Chunk(
                pages,
                column.num_values,
                column.codec,
                new ChunkStatistics(statistics, leaf, column.num_values, ordered),
                within(stored.offset_index_offset, stored.offset_index_length, dataEnd),
                within(stored.column_index_offset, stored.column_index_length, dataEnd),
                within(column.bloom_filter_offset, bloomLength, dataEnd));
    }

    private static @Nullable Extent within(long start, long length, long dataEnd) {
        return start >= Integer.BYTES && length > 0 && length <= dataEnd - start ? new Extent(start, length) : null;
    }

    /** Removes the bounds of leaves whose type or order is undefined, or comes from a newer format. */
    static void dropUnorderedBounds(FileMetaData metadata) {
        int position = 0;
        for (SchemaElement field : metadata.schema) {
            if (!FileSchema.isLeaf(field)) {
                continue;
            }
            boolean unknownOrder = position < metadata.getColumn_ordersSize()
                    && !metadata.column_orders.get(position).isSet();
            if (unknownOrder || !LeafTypes.hasKnownOrder(field)) {
                for (RowGroup group : metadata.row_groups) {
                    if (position < group.columns.size()
                            && group.columns.get(position).isSetMeta_data()) {
                        group.columns
                                .get(position)
                                .setColumn_index_length(0)
                                .meta_data
                                .unsetStatistics();
                    }
                }
            }
            position++;
        }
    }

    private static boolean isOrdered(FileMetaData metadata, Leaf leaf) {
        // Before Arrow 4, its writer declared an order for decimals in bytes that it did not keep to.
        if (leaf.form() == Form.BIG_ENDIAN
                && metadata.isSetCreated_by()
                && metadata.created_by.matches("parquet-cpp(-arrow)? version [0-3]\\..*")) {
            return false;
        }
        return leaf.position() < metadata.getColumn_ordersSize();
    }
}
