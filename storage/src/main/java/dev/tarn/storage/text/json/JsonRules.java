package dev.tarn.storage.text.json;

import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.time.ZoneId;
import java.util.List;
import java.util.function.ToIntFunction;

/** What the values at one place of a record may be, and how they are read. Immutable. */
interface JsonRules {
    /** A key whose value is not wanted. */
    int SKIPPED = -1;
    /** A key that inference did not see. */
    int UNFORESEEN = -2;

    /** For an array's elements or a map's values. */
    default JsonRules item() {
        return this;
    }

    default JsonRules field(String name) {
        return this;
    }

    /** Gives for each key the position of its field among those wanted, {@link #SKIPPED} or {@link #UNFORESEEN}. */
    ToIntFunction<String> positions(List<Column> wanted);

    /** For a type that is neither nested nor VARCHAR. It is given the text of any scalar of the {@link #kinds}. */
    ValueParser parser(Type type, ZoneId zone);

    /** See {@link JsonKinds}. */
    default int kinds() {
        return JsonKinds.ANY;
    }

    /** Whether the keys of a map, and those in an object that is read as text, are put in lower case. */
    default boolean lowersKeys() {
        return false;
    }

    /** Whether a lone value stands for an array of one. */
    default boolean wrapsInArrays() {
        return false;
    }
}
