package dev.tarn.projection.projected;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.type.Column;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.walk.Branch;
import java.util.List;
import java.util.Locale;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The layout {@code key=value/...} of a projection with no template. Writers agree on how to spell plain values, which can
 * be probed. Any other value is found by listing and decoding.
 */
final class HiveTemplate implements PathTemplate {
    private final Location root;
    private final List<String> keys;
    /** For each column, {@code key=} in lower case, as Athena has it, and as it was declared. */
    private final List<List<String>> prefixes;

    HiveTemplate(Location root, List<Column> columns) {
        this.root = root;
        this.keys = columns.stream()
                .map(column -> column.name().toLowerCase(Locale.ROOT))
                .toList();
        this.prefixes = columns.stream()
                .map(column -> Stream.of(column.name().toLowerCase(Locale.ROOT), column.name())
                        .distinct()
                        .map(key -> HiveNames.folderName(key, ""))
                        .toList())
                .toList();
    }

    @Override
    public Location root() {
        return root;
    }

    @Override
    public String render(List<@Nullable String> texts) {
        StringJoiner path = new StringJoiner("/");
        for (int column = 0; column < keys.size(); column++) {
            path.add(HiveNames.folderName(keys.get(column), texts.get(column)));
        }
        return path.toString();
    }

    @Override
    public List<Cursor> advance(Cursor cursor, String name, List<Axis> axes) {
        int column = cursor.position();
        int valueStart = name.indexOf('=') + 1;
        if (!prefixes.get(column).contains(name.substring(0, valueStart)) || HiveNames.isNeverData(name)) {
            return List.of();
        }
        Axis axis = axes.get(column);
        String text = HiveNames.text(name);
        Object value = text == null ? null : axis.valueOf(text);
        // A needless escape in a plain value is refused, because a probe would not find it either.
        boolean projected = text == null
                ? axis instanceof InjectedAxis
                : value != null && (name.length() == valueStart + text.length() || !HiveNames.isPlain(text));
        Branch below = projected ? cursor.branch().with(column, value) : null;
        return below == null ? List.of() : List.of(cursor.next(below));
    }

    @Override
    public boolean isComplete(Cursor cursor) {
        return cursor.position() == keys.size();
    }

    @Override
    public @Nullable SortedSet<String> namesToProbe(Cursor cursor, List<Axis> axes, int most) {
        int column = cursor.position();
        List<String> texts = PathTemplate.fewTexts(cursor, column, axes.get(column), most);
        if (texts == null || !texts.stream().allMatch(HiveNames::isPlain)) {
            return null;
        }
        SortedSet<String> names = new TreeSet<>();
        prefixes.get(column).forEach(prefix -> texts.forEach(text -> names.add(prefix + text)));
        return names;
    }

    /** Escaping makes any text safe. */
    @Override
    public @Nullable String objection(int column, String text, Axis axis) {
        return null;
    }

    @Override
    public String describe() {
        return root.child(keys.stream().map(key -> key + "=${" + key + "}/").collect(joining()))
                .text();
    }
}
