package dev.tarn.projection.projected;

import dev.tarn.core.Warnings;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.projection.Tree;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Declares a projected table at {@code t}. */
final class Tables {
    final Warnings warnings = new Warnings();

    private final List<Column> columns = new ArrayList<>();
    private final Map<String, String> properties = new HashMap<>();

    /** Each property is written {@code name=value}. */
    static Tables of(String name, Type type, String... properties) {
        return new Tables().and(name, type, properties);
    }

    Tables and(String name, Type type, String... columnProperties) {
        columns.add(new Column(name, type));
        for (String property : columnProperties) {
            String[] keyAndValue = property.split("=", 2);
            properties.put("projection." + name + "." + keyAndValue[0], keyAndValue[1]);
        }
        return this;
    }

    Projection at(String template) {
        properties.put("storage.location.template", template);
        return build();
    }

    Projection build() {
        return new Projection(Tree.HOME.child("t"), columns, properties(), Tree.HOME, Tree.NOW);
    }

    ProjectionProperties properties() {
        return new ProjectionProperties("logs", properties, warnings);
    }
}
