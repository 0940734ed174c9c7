package dev.tarn.projection.projected;

import dev.tarn.core.domain.Domain;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of one projected column at one reading of the clock, each with its text in a path. Thread-safe. */
interface Axis {
    /** The value whose text this is, letter for letter, or null if the axis has none. */
    @Nullable
    Object valueOf(String text);

    /** The first few texts whose values lie in the domain, or null if the axis cannot be searched for them. */
    @Nullable
    List<String> texts(Domain domain, int count);

    /** The text under which to write the value, or null if the axis does not have it. */
    default @Nullable String textOf(Object value) {
        List<String> texts = texts(Domain.ofValue(value), 1);
        return texts == null || texts.isEmpty() ? null : texts.get(0);
    }

    /** Whether a text can hold a slash, and so span several segments of a template. */
    default boolean spansSegments() {
        return false;
    }

    /** Whether a text of a value in the domain could start with the prefix, which ends in a slash. Never wrongly false. */
    default boolean mayContinue(String prefix, Domain domain) {
        return false;
    }

    /** The values, in words that follow "the projection has". */
    String describe();
}
