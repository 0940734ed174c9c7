package dev.tarn.storage.parquet.read;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Selection;
import dev.tarn.core.vector.Vector;
import dev.tarn.storage.parquet.encoding.CorruptDataException;
import dev.tarn.storage.parquet.metadata.Branch;
import dev.tarn.storage.parquet.metadata.ChunkStatistics;
import dev.tarn.storage.parquet.metadata.FileSchema;
import dev.tarn.storage.parquet.metadata.Leaf;
import dev.tarn.storage.parquet.metadata.Node;
import dev.tarn.storage.parquet.metadata.ParquetFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One column of the table, or one field of it, as one worker reads it from file after file. */
final class ColumnReader {
    private final Column root;
    private final int position;
    private final List<String> fields;
    private final Column column;
    private final Decoder decoder;
    private final Bounds bounds;
    private @Nullable FileSchema boundSchema;

    /**
     * @param root the column of the table that this one is, or lies in
     * @param position that of the root in a file, or -1 if it is found by its name
     * @param fields the way from the root to this column
     * @param onlyKey of a map whose other entries are not wanted
     */
    ColumnReader(Column column, Column root, int position, List<String> fields, @Nullable Bytes onlyKey, Arena arena) {
        this.root = root;
        this.position = position;
        this.fields = fields;
        this.column = column;
        this.decoder =
                column.type().isNested() ? new NestedDecoder(column, onlyKey, arena) : new FlatDecoder(column, arena);
        this.bounds = new Bounds(column.type(), arena);
    }

    Type type() {
        return column.type();
    }

    /** Prepares for a row group. Nothing is read yet. */
    void begin(RowGroupFile group) {
        ParquetFile file = group.file();
        FileSchema schema = file.footer().schema();
        if (schema != boundSchema) {
            boundSchema = decoder.bind(locate(file), file) ? schema : null;
        }
        decoder.begin(group);
    }

    /** The leaves that it reads from the current file. */
    List<Leaf> leaves() {
        return decoder.leaves();
    }

    /** Null unless the column is flat and the current file has values for it. */
    @Nullable
    Binding binding() {
        return decoder instanceof FlatDecoder flat ? flat.binding() : null;
    }

    Domain bounds(RowGroupFile group) {
        Binding binding = binding();
        if (binding == null) {
            return leaves().isEmpty() ? Domain.ONLY_NULL : Domain.ALL;
        }
        return bounds(group.chunk(binding.leaf()).statistics(), binding);
    }

    /** Null unless the column has no value, or the ends of its bounds are known to be its least and greatest values. */
    @Nullable
    Domain exactBounds(RowGroupFile group) {
        Domain known = bounds(group);
        if (known.ranges().isEmpty()) {
            return known;
        }
        Binding binding = binding();
        Range range = known.ranges().get(0);
        boolean exact = binding != null
                && group.chunk(binding.leaf()).statistics().isExact()
                && range.lowIncluded()
                && range.highIncluded();
        return exact && (group.rowCount() > 1 || range.isSingleValue()) ? known : null;
    }

    Domain bounds(ChunkStatistics statistics, Binding binding) {
        return bounds.of(statistics, binding);
    }

    Vector read(RowGroupFile group, long firstRow, Selection selection) {
        try {
            return decoder.read(firstRow, selection);
        } catch (CorruptDataException e) {
            throw new CorruptDataException(e.getMessage() + " (column " + column.name() + ")", e)
                    .in(group.file().location());
        }
    }

    private @Nullable Node locate(ParquetFile file) {
        Branch columns = file.footer().schema().root();
        Node node = position < 0
                ? columns.field(root.name())
                : position < columns.children().size() ? columns.children().get(position) : null;
        String path = root.name();
        for (String field : fields) {
            Branch struct = Binding.branch(path, Kind.STRUCT, node, file);
            node = struct == null ? null : struct.field(field);
            path += "." + field;
        }
        return node;
    }
}
