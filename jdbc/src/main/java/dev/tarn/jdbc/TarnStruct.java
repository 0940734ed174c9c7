package dev.tarn.jdbc;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.engine.JavaValues;
import dev.tarn.parser.Parser;
import java.sql.SQLException;
import java.sql.Struct;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A struct on the heap, which outlives its result set.
 *
 * @param fields as {@link JavaValues}, by name
 */
record TarnStruct(Type type, Map<?, ?> fields) implements Struct {
    static TarnStruct of(String typeName, @Nullable Object[] attributes) throws SQLException {
        Type type = Errors.translating(() -> Parser.parseType(typeName));
        if (type.kind() != Kind.STRUCT || type.children().size() != attributes.length) {
            throw Errors.invalid(
                    type + " is no struct of " + attributes.length + " fields. One is named as STRUCT<a:INT,b:STRING>");
        }
        Map<String, @Nullable Object> fields = new LinkedHashMap<>();
        for (int i = 0; i < attributes.length; i++) {
            fields.put(type.children().get(i).name(), JdbcValues.toParameter(attributes[i]));
        }
        return new TarnStruct(type, fields);
    }

    @Override
    public String getSQLTypeName() {
        return type.toString();
    }

    @Override
    public @Nullable Object[] getAttributes() throws SQLException {
        @Nullable Object[] attributes = new Object[type.children().size()];
        for (int i = 0; i < attributes.length; i++) {
            Column field = type.children().get(i);
            attributes[i] = JdbcValues.orNull(field.type(), fields.get(field.name()));
        }
        return attributes;
    }

    @Override
    public @Nullable Object[] getAttributes(@Nullable Map<String, Class<?>> types) throws SQLException {
        JdbcValues.checkNoTypeMap(types);
        return getAttributes();
    }

    @Override
    public String toString() {
        return fields.toString();
    }
}
