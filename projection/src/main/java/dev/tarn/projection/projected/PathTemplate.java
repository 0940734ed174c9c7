package dev.tarn.projection.projected;

import dev.tarn.core.domain.Domain;
import dev.tarn.projection.Location;
import java.util.List;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Where a projection's folders lie. It renders paths, and parses them a segment at a time. */
sealed interface PathTemplate permits HiveTemplate, PlaceholderTemplate {
    /** With more candidates than this, listing the parent is cheaper than asking for each, unless it has many pages. */
    int MAX_PROBES = 32;

    /** The same below a partition value, for a column with no filter: it wants all that a listing finds. */
    int MAX_UNFILTERED_PROBES = 4;

    /** The folder above the first segment that varies. */
    Location root();

    /** Whether a placeholder stands in the bucket's name, so that the root is only a scheme. */
    default boolean variesByBucket() {
        return root().text().endsWith("://");
    }

    /** The path below the root. A null text stands for NULL. */
    String render(List<@Nullable String> texts);

    /** Every way to read the name of a folder at the cursor that the constraint allows. */
    List<Cursor> advance(Cursor cursor, String name, List<Axis> axes);

    /** Whether the cursor's folder is a partition. */
    boolean isComplete(Cursor cursor);

    /** All names that {@link #advance} could accept, or null if they are too many or cannot be known. */
    @Nullable
    SortedSet<String> namesToProbe(Cursor cursor, List<Axis> axes, int most);

    /** Why the text cannot stand for the column in a path, or null if it can. */
    @Nullable
    String objection(int column, String text, Axis axis);

    String describe();

    /** The column's texts that the cursor's constraint allows, or null if they are too many or cannot be known. */
    static @Nullable List<String> fewTexts(Cursor cursor, int column, Axis axis, int mostProbes) {
        Domain domain = cursor.branch().domain(column);
        int most = domain.isAll() && !cursor.branch().isRoot() ? MAX_UNFILTERED_PROBES : mostProbes;
        List<String> texts = domain.ranges().size() > most ? null : axis.texts(domain, most + 1);
        return texts == null || texts.size() > most ? null : texts;
    }
}
