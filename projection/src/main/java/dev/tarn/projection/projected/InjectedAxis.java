package dev.tarn.projection.projected;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.projection.HiveNames;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Any value that the query asks for.
 *
 * @param listsOnMiss whether a query that gives no values gets those of the folders, and not an error
 */
record InjectedAxis(Type type, ZoneId zone, boolean listsOnMiss) implements Axis {
    @Override
    public @Nullable Object valueOf(String text) {
        return HiveNames.parse(type, text, zone);
    }

    /** Only a string has a single spelling: the integer 3 may lie in the folder {@code 03}. */
    @Override
    public @Nullable List<String> texts(Domain domain, int count) {
        if (type.kind() != Kind.VARCHAR || domain.nullAllowed() || !domain.isDiscrete()) {
            return null;
        }
        return domain.ranges().stream()
                .limit(count)
                .map(range -> String.valueOf(range.low()))
                .toList();
    }

    @Override
    public String textOf(Object value) {
        return ValueText.format(type, value, ZoneOffset.UTC);
    }

    @Override
    public String describe() {
        return "whatever values a query gives";
    }
}
