package dev.tarn.storage.parquet.metadata;

import static dev.tarn.storage.parquet.encoding.CorruptDataException.check;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** The columns of a file. Files of equal schemas share an instance, so work on it is cached by identity. */
public final class FileSchema {
    /** The most structs, arrays and maps that can lie within each other. */
    public static final int MAX_DEPTH = 200;

    public static final String TOO_DEEP = "nested more than " + MAX_DEPTH + " deep";

    /** A field as it is stored, with the definition level at which it is present. */
    private record Stored(
            SchemaElement field,
            int level,
            List<Stored> children,
            @Nullable Leaf leaf) {
        boolean isRepeated() {
            return field.repetition_type == FieldRepetitionType.REPEATED;
        }
    }

    private final Branch root;
    private final List<Column> partitionColumns;
    private final List<Leaf> leaves = new ArrayList<>();

    FileSchema(List<SchemaElement> elements, List<Column> partitionColumns) {
        Iterator<SchemaElement> rest = elements.iterator();
        Stored stored = parse(rest, 0, 0, 0);
        check(!rest.hasNext() && stored.leaf == null, "its schema is not one tree");
        this.root = struct(stored);
        this.partitionColumns = partitionColumns;
        check(root.children().stream().allMatch(column -> isShallowEnough(column.type())), "its schema is " + TOO_DEEP);
    }

    public static boolean isShallowEnough(Type type) {
        return depth(type) <= MAX_DEPTH;
    }

    /** The struct whose fields are the columns. */
    public Branch root() {
        return root;
    }

    public List<Column> columns() {
        return root.type().children();
    }

    public List<Column> partitionColumns() {
        return partitionColumns;
    }

    /** In the order of a row group's chunks, which is also that of the flat types within {@link #columns}. */
    public List<Leaf> leaves() {
        return leaves;
    }

    static boolean isLeaf(SchemaElement field) {
        return field.num_children == 0 && field.isSetType();
    }

    private Stored parse(Iterator<SchemaElement> rest, int depth, int parentLevel, int parentRepetition) {
        check(rest.hasNext(), "its schema ends early");
        // A list or a map takes two fields.
        check(depth <= 2 * MAX_DEPTH + 1, "its schema is " + TOO_DEEP);
        SchemaElement field = rest.next();
        // Writers give the root any repetition, and it means nothing.
        boolean repeated = depth > 0 && field.repetition_type == FieldRepetitionType.REPEATED;
        boolean optional = depth > 0 && field.repetition_type == FieldRepetitionType.OPTIONAL;
        int level = parentLevel + (repeated || optional ? 1 : 0);
        int repetition = parentRepetition + (repeated ? 1 : 0);
        if (isLeaf(field)) {
            Leaf leaf = LeafTypes.of(field, level, repetition, leaves.size());
            leaves.add(leaf);
            return new Stored(field, level, List.of(), leaf);
        }
        List<Stored> children = new ArrayList<>();
        while (children.size() < field.num_children) {
            children.add(parse(rest, depth + 1, level, repetition));
        }
        return new Stored(field, level, children, null);
    }

    private static Node node(Stored stored) {
        return stored.isRepeated() ? array(stored.level - 1, occurrence(stored)) : occurrence(stored);
    }

    /** One occurrence of a field, by the format's rules for lists and maps, those of older writers included. */
    private static Node occurrence(Stored stored) {
        if (stored.leaf != null) {
            return stored.leaf;
        }
        if (stored.children.size() == 1 && stored.children.get(0).isRepeated()) {
            Stored repeated = stored.children.get(0);
            List<Stored> parts = repeated.children;
            if (isList(stored.field)) {
                return array(stored.level, wrapsElement(repeated, stored) ? node(parts.get(0)) : occurrence(repeated));
            }
            if (isMap(stored.field) && parts.size() == 2) {
                Node key = node(parts.get(0));
                Node value = node(parts.get(1));
                return new Branch(Type.map(key.type(), value.type()), stored.level, List.of(key, value));
            }
            if (isMap(stored.field) && parts.size() == 1) {
                return array(stored.level, node(parts.get(0)));
            }
        }
        return struct(stored);
    }

    private static Branch array(int definedAt, Node element) {
        return new Branch(Type.array(element.type()), definedAt, List.of(element));
    }

    private static Branch struct(Stored group) {
        List<Node> children = new ArrayList<>();
        List<Column> fields = new ArrayList<>();
        for (Stored child : group.children) {
            Node node = node(child);
            children.add(node);
            fields.add(new Column(child.field.name, node.type()));
        }
        return new Branch(Type.struct(fields), group.level, children);
    }

    private static int depth(Type type) {
        int deepest = 0;
        for (Column child : type.children()) {
            deepest = Math.max(deepest, 1 + depth(child.type()));
        }
        return deepest;
    }

    private static boolean wrapsElement(Stored repeated, Stored list) {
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
