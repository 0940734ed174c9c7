package dev.tarn.projection.projected;

import dev.tarn.core.domain.Domain;
import dev.tarn.core.type.Bytes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stands in for an axis when a path is read for its texts: the value of a text is the text.
 *
 * @param lenient whether it takes any text, and not just the axis's
 */
record TextAxis(Axis axis, boolean lenient) implements Axis {
    /** As in {@code yyyy/MM/dd/HH/mm}. */
    private static final int MOST_SLASHES = 4;

    @Override
    public @Nullable Object valueOf(String text) {
        return (lenient && !text.isEmpty()) || axis.valueOf(text) != null ? Bytes.of(text) : null;
    }

    @Override
    public @Nullable List<String> texts(Domain domain, int count) {
        return null;
    }

    /** A date may be in another format than the declared one. */
    @Override
    public boolean spansSegments() {
        return axis.spansSegments() || (lenient && axis instanceof DateAxis);
    }

    @Override
    public boolean mayContinue(String prefix, Domain domain) {
        return axis.mayContinue(prefix, domain)
                || (lenient && prefix.chars().filter(c -> c == '/').count() <= MOST_SLASHES);
    }

    @Override
    public String describe() {
        return axis.describe();
    }
}
