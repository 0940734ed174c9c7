package dev.tarn.storage.text.json;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.storage.text.infer.GivenTypes;
import dev.tarn.storage.text.infer.Reading.Style;
import java.time.ZoneId;
import java.util.List;
import java.util.function.ToIntFunction;

/** The rules for the option {@code columns}: keys match in any case, and a value that would be rounded does not fit. */
record GivenRules(Style style) implements JsonRules {
    @Override
    public ToIntFunction<String> positions(List<Column> wanted) {
        return key -> Math.max(Column.indexOf(wanted, key), SKIPPED);
    }

    @Override
    public ValueParser parser(Type type, ZoneId zone) {
        return requireNonNull(GivenTypes.of(type, style, false, zone));
    }
}
