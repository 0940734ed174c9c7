package dev.tarn.storage.parquet.write;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.storage.parquet.metadata.FileSchema;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/** The schema that columns are written with. Lists and maps have three levels, and all but a map's key is optional. */
final class StoredSchema {
    private final List<SchemaElement> fields = new ArrayList<>();
    private final List<StoredType> leaves = new ArrayList<>();

    StoredSchema(List<Column> columns) {
        fields.add(new SchemaElement("schema").setNum_children(columns.size()));
        for (Column column : columns) {
            if (!FileSchema.isShallowEnough(column.type())) {
                throw TarnException.notSupported("writing the column " + column.name() + ", " + FileSchema.TOO_DEEP);
            }
            add(column, true, List.of(column.name()), 0, 0);
        }
    }

    static boolean isOptional(Type parent, int child) {
        return parent.kind() != Kind.MAP || child > 0;
    }

    /** Depth first, as the footer has them. */
    List<SchemaElement> fields() {
        return fields;
    }

    List<StoredType> leaves() {
        return leaves;
    }

    private void add(Column column, boolean optional, List<String> path, int parentLevel, int repetition) {
        Type type = column.type();
        SchemaElement field = new SchemaElement(column.name())
                .setRepetition_type(optional ? FieldRepetitionType.OPTIONAL : FieldRepetitionType.REQUIRED);
        fields.add(StoredType.describe(new Column(String.join(".", path), type), field));
        int level = parentLevel + (optional ? 1 : 0);
        if (!type.isNested()) {
            leaves.add(new StoredType(field, type.layout(), path, level, repetition));
        } else if (type.kind() == Kind.STRUCT) {
            checkFieldNames(type, path);
            addChildren(type, path, level, repetition);
        } else {
            String wrapper = type.kind() == Kind.MAP ? "key_value" : "list";
            fields.add(new SchemaElement(wrapper)
                    .setRepetition_type(FieldRepetitionType.REPEATED)
                    .setNum_children(type.children().size()));
            addChildren(type, append(path, wrapper), level + 1, repetition + 1);
        }
    }

    private void addChildren(Type type, List<String> path, int level, int repetition) {
        for (int i = 0; i < type.children().size(); i++) {
            Column child = type.children().get(i);
            add(child, isOptional(type, i), append(path, child.name()), level, repetition);
        }
    }

    /** Readers find fields by name, so they would get the first of two with one name for both. */
    private static void checkFieldNames(Type struct, List<String> path) {
        List<String> names = Column.names(struct.children());
        if (names.isEmpty() || names.contains("") || new HashSet<>(names).size() < names.size()) {
            throw new TarnException(
                    ErrorCode.INVALID_QUERY,
                    "The column " + String.join(".", path) + " is " + struct
                            + ", but in Parquet a struct needs fields, each with a name of its own; cast it to such a type");
        }
    }

    private static List<String> append(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
