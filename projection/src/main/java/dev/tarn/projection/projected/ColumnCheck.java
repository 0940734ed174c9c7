package dev.tarn.projection.projected;

import java.time.ZonedDateTime;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Knows why a projected column lacks a text, and which changes of its properties might give it some. */
interface ColumnCheck {
    /** Why the axis does not have the text, in words that follow it. */
    String reason(String text);

    /** Whether the text is of the kind that the column has, such as a number or a date. */
    boolean recognises(String text);

    /** How the projection would spell what the text means, whether or not it has that value. */
    @Nullable
    String respell(String text);

    /** Changes to try for these texts, the smallest first. Keys are named by what follows the column. */
    List<Map<String, String>> proposals(Collection<String> texts);

    static ColumnCheck of(ColumnProperties properties, Function<ZonedDateTime, Axis> projection, ZonedDateTime now) {
        if (projection instanceof DateProjection dates) {
            return new DateCheck(properties, dates, now);
        }
        Axis axis = projection.apply(now);
        return axis instanceof IntegerAxis integers
                ? new IntegerCheck(properties, integers)
                : new ListCheck(properties, axis);
    }
}
