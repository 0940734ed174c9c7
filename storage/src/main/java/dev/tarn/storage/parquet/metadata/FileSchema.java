package dev.tarn.storage.parquet.metadata;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** The columns of a file. Files of equal schemas share an instance, so work on it is cached by identity. */
public final class FileSchema {
    private static final int MAX_DEPTH = 200;

    private record Node(
            SchemaElement field,
            List<Node> children,
            @Nullable Leaf leaf) {
        boolean isRepeated() {
            return field.repetition_type == FieldRepetitionType.REPEATED;
        }
    }

    private final List<Column> columns;
    private final List<Column> partitionColumns;

    private final Map<Integer, Leaf> leavesByColumn = new HashMap<>();
    private final List<Leaf> flatLeaves = new ArrayList<>();
    private int leafCount;

    FileSchema(List<SchemaElement> elements, List<Column> partitionColumns) {
        Iterator<SchemaElement> rest = elements.iterator();
        Node root = parse(rest, 0);
        check(!rest.hasNext() && root.leaf == null, "its schema is not one tree");
        this.columns = fields(root);
        this.partitionColumns = partitionColumns;
        for (int column = 0; column < columns.size(); column++) {
            Node node = root.children.get(column);
            if (node.leaf != null && !node.isRepeated()) {
                leavesByColumn.put(column, node.leaf);
                flatLeaves.add(node.leaf);
            }
        }
    }

    public List<Column> columns() {
        return columns;
    }

    public List<Column> partitionColumns() {
        return partitionColumns;
    }

    /** The column of exactly this name, else the first that has it in another case, else -1. */
    public int indexOf(String name) {
        for (int column = 0; column < columns.size(); column++) {
            if (columns.get(column).name().equals(name)) {
                return column;
            }
        }
        return Column.indexOf(columns, name);
    }

    /** Null for a nested column. */
    public @Nullable Leaf leaf(int column) {
        return leavesByColumn.get(column);
    }

    List<Leaf> flatLeaves() {
        return flatLeaves;
    }

    /** The chunks of a row group, those of nested columns included. */
    int leafCount() {
        return leafCount;
    }

    private Node parse(Iterator<SchemaElement> rest, int depth) {
        check(rest.hasNext(), "its schema ends early");
        check(depth <= MAX_DEPTH, "its schema is nested more than 200 deep");
        SchemaElement field = rest.next();
        if (field.num_children == 0 && field.isSetType()) {
            return new Node(field, List.of(), LeafTypes.of(field, leafCount++));
        }
        List<Node> children = new ArrayList<>();
        while (children.size() < field.num_children) {
            children.add(parse(rest, depth + 1));
        }
        return new Node(field, children, null);
    }

    private static List<Column> fields(Node group) {
        return group.children.stream()
                .map(child -> new Column(child.field.name, typeOf(child)))
                .toList();
    }

    private static Type typeOf(Node node) {
        return node.isRepeated() ? Type.array(typeOfOne(node)) : typeOfOne(node);
    }

    /** The type of one occurrence, by the format's rules for lists and maps, those of older writers included. */
    private static Type typeOfOne(Node node) {
        if (node.leaf != null) {
            return node.leaf.type();
        }
        if (node.children.size() == 1 && node.children.get(0).isRepeated()) {
            Node repeated = node.children.get(0);
            if (isList(node.field)) {
                return Type.array(
                        wrapsElement(repeated, node) ? typeOf(repeated.children.get(0)) : typeOfOne(repeated));
            }
            if (isMap(node.field) && repeated.children.size() == 2) {
                return Type.map(typeOf(repeated.children.get(0)), typeOf(repeated.children.get(1)));
            }
            if (isMap(node.field) && repeated.children.size() == 1) {
                return Type.array(typeOf(repeated.children.get(0)));
            }
        }
        return Type.struct(fields(node));
    }

    private static boolean wrapsElement(Node repeated, Node list) {
        return repeated.children.size() == 1
                && !repeated.children.get(0).isRepeated()
                && !repeated.field.name.equals("array")
                && !repeated.field.name.equals(list.field.name + "_tuple");
    }

    private static boolean isList(SchemaElement group) {
        return group.converted_type == ConvertedType.LIST
                || (group.isSetLogicalType() && group.logicalType.isSetLIST());
    }

    private static boolean isMap(SchemaElement group) {
        return group.converted_type == ConvertedType.MAP
                || group.converted_type == ConvertedType.MAP_KEY_VALUE
                || (group.isSetLogicalType() && group.logicalType.isSetMAP());
    }
}
