package dev.tarn.engine.planner.typing;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.NearNames;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.NestedExpressions;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** Making structs, and reading their fields. */
public final class Structs {
    private Structs() {}

    /** The name is matched in any case. */
    public static Operand field(Operand struct, String name) {
        Type type = struct.type();
        if (type == null || type.kind() != Kind.STRUCT) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    "Only a struct has fields, so " + Objects.toString(type, "NULL") + " has no '" + name + "'"
                            + (type != null && type.isNested() ? ". Take an element with [...] or UNNEST" : ""));
        }
        int index = Column.indexOf(type.children(), name);
        if (index < 0) {
            throw new TarnException(
                    ErrorCode.COLUMN_NOT_FOUND,
                    "The struct has no field '" + name + "'." + NearNames.suggest(name, Column.names(type.children()))
                            + " There are: " + String.join(", ", Column.names(type.children())));
        }
        return Operand.of(NestedExpressions.field(struct.expression(), index));
    }

    /** A field by its position from 1, as in {@code r[1]}. */
    public static Operand field(Operand struct, int position) {
        int count = struct.expression().type().children().size();
        if (position < 1 || position > count) {
            throw new TarnException(
                    ErrorCode.INVALID_ARGUMENT,
                    "The struct's fields are 1 to " + count + ", so there is no " + position);
        }
        return Operand.of(NestedExpressions.field(struct.expression(), position - 1));
    }

    public static Operand row(List<Operand> fields) {
        return struct(Type.row(typesOf(fields)), fields);
    }

    public static Operand struct(List<String> names, List<Operand> fields) {
        List<Type> types = typesOf(fields);
        return struct(
                Type.struct(IntStream.range(0, names.size())
                        .mapToObj(i -> new Column(names.get(i), types.get(i)))
                        .toList()),
                fields);
    }

    private static Operand struct(Type type, List<Operand> fields) {
        return Operand.of(
                NestedExpressions.row(fields.stream().map(Operand::expression).toList(), type));
    }

    private static List<Type> typesOf(List<Operand> fields) {
        return fields.stream()
                .map(field -> Objects.requireNonNullElse(field.type(), Type.UNKNOWN))
                .toList();
    }
}
