package dev.tarn.projection.projected;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.domain.Domain;
import dev.tarn.projection.HiveNames;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The check of an enum, or of an injected column, which lacks only what its type cannot hold. */
record ListCheck(ColumnProperties properties, Axis axis) implements ColumnCheck {
    @Override
    public String reason(String text) {
        if (!recognises(text)) {
            return "does not fit the column's type, " + properties.column().type();
        }
        return "is not in the enum, which has " + axis.describe() + (respell(text) == null ? "" : " (case counts)");
    }

    @Override
    public boolean recognises(String text) {
        return HiveNames.parse(properties.column().type(), text, ZoneOffset.UTC) != null;
    }

    @Override
    public @Nullable String respell(String text) {
        List<String> texts = axis.texts(Domain.ALL, Integer.MAX_VALUE);
        return texts == null
                ? null
                : texts.stream().filter(text::equalsIgnoreCase).findFirst().orElse(null);
    }

    @Override
    public List<Map<String, String>> proposals(Collection<String> texts) {
        if (axis instanceof InjectedAxis) {
            return List.of();
        }
        Stream<String> listable =
                texts.stream().filter(text -> recognises(text) && !text.contains(",") && text.equals(text.strip()));
        return List.of(Map.of(
                "values",
                Stream.concat(Stream.of(properties.require("values")), listable).collect(joining(","))));
    }
}
