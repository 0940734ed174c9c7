package dev.tarn.projection.projected;

import static dev.tarn.projection.projected.ProjectionProperties.TEMPLATE;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.walk.Branch;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedSet;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A {@code storage.location.template}: fixed text, and placeholders that take a column's text as it is. */
final class PlaceholderTemplate implements PathTemplate {
    private static final int FIXED = -1;

    private final Location template;
    private final Location root;
    private final List<Column> columns;
    /** The last is fixed text that ends in a slash. */
    private final List<Part> parts;

    private record Part(int column, String text) {}

    private PlaceholderTemplate(Location template, Location root, List<Column> columns, List<Part> parts) {
        this.template = template;
        this.root = root;
        this.columns = columns;
        this.parts = parts;
    }

    static PlaceholderTemplate of(Location template, List<Column> columns, ProjectionProperties properties) {
        String text = template.text() + "/";
        int rootEnd = text.lastIndexOf('/', text.indexOf("${")) + 1;
        List<Part> parts = new ArrayList<>();
        int at = rootEnd;
        for (int open = text.indexOf("${"); open >= 0; open = text.indexOf("${", at)) {
            int close = text.indexOf('}', open);
            if (close < 0) {
                throw properties.invalid(TEMPLATE, "a ${ is not closed");
            }
            int column = Column.indexOf(columns, text.substring(open + 2, close));
            if (column < 0) {
                throw properties.invalid(
                        TEMPLATE,
                        text.substring(open, close + 1) + " is not one of the partition columns, "
                                + Column.names(columns));
            }
            if (open > at) {
                parts.add(new Part(FIXED, text.substring(at, open)));
            }
            parts.add(new Part(column, ""));
            at = close + 1;
        }
        parts.add(new Part(FIXED, text.substring(at)));
        for (int column = 0; column < columns.size(); column++) {
            if (!parts.contains(new Part(column, ""))) {
                String name = columns.get(column).name();
                throw properties.invalid(TEMPLATE, "the partition column " + name + " is missing; add ${" + name + "}");
            }
        }
        boolean bareRoot = rootEnd == 1 || text.charAt(rootEnd - 2) == '/';
        return new PlaceholderTemplate(
                template, new Location(text.substring(0, bareRoot ? rootEnd : rootEnd - 1)), columns, parts);
    }

    @Override
    public Location root() {
        return root;
    }

    @Override
    public String render(List<@Nullable String> texts) {
        StringBuilder path = new StringBuilder();
        for (Part part : parts) {
            String text = part.column == FIXED ? part.text : texts.get(part.column);
            if (text == null) {
                throw new TarnException(
                        ErrorCode.INVALID_PARTITION,
                        "The partition column " + columns.get(part.column).name() + " is NULL in a row, which "
                                + TEMPLATE + " has no folder for; give it a value with coalesce");
            }
            path.append(text);
        }
        return path.substring(0, path.length() - 1);
    }

    @Override
    public List<Cursor> advance(Cursor cursor, String name, List<Axis> axes) {
        List<Cursor> readings = new ArrayList<>(1);
        if (!HiveNames.isNeverData(name)) {
            read(cursor, name, 0, axes, readings);
        }
        return readings;
    }

    @Override
    public boolean isComplete(Cursor cursor) {
        return cursor.position() == parts.size();
    }

    @Override
    public @Nullable SortedSet<String> namesToProbe(Cursor cursor, List<Axis> axes, int most) {
        SortedSet<String> names = new TreeSet<>();
        if (!spell(cursor, "", axes, names, most)) {
            return null;
        }
        for (String name : names) {
            if (!isFolderName(name)) {
                throw new TarnException(
                        ErrorCode.INVALID_PARTITION,
                        "The partition values make '" + name + "' a segment of " + describe()
                                + "; it is no folder name");
            }
        }
        return names;
    }

    @Override
    public @Nullable String objection(int column, String text, Axis axis) {
        if (text.contains("/") && !axis.spansSegments()) {
            return "holds a slash, which would lead to another folder of " + describe();
        }
        List<@Nullable String> texts = new ArrayList<>(Collections.nCopies(columns.size(), "x"));
        texts.set(column, text);
        for (String name : render(texts).split("/", -1)) {
            if (!isFolderName(name)) {
                return "would make a segment of " + describe() + " empty, '.', '..' or otherwise no folder name";
            }
        }
        return null;
    }

    @Override
    public String describe() {
        return template + "/";
    }

    /** Reads the rest of a name, and the slash after it, in every way that fits. */
    private void read(Cursor cursor, String name, int at, List<Axis> axes, List<Cursor> readings) {
        String fixed = fixedText(cursor);
        if (fixed == null) {
            readPlaceholder(cursor, name, at, axes, readings);
            return;
        }
        String expected = fixed.substring(cursor.pending().length());
        String rest = name.substring(at) + "/";
        if (expected.equals(rest)) {
            readings.add(cursor.next(cursor.branch()));
        } else if (expected.startsWith(rest)) {
            readings.add(cursor.extend(rest));
        } else if (rest.startsWith(expected)) {
            read(cursor.next(cursor.branch()), name, at + expected.length(), axes, readings);
        }
    }

    private void readPlaceholder(Cursor cursor, String name, int at, List<Axis> axes, List<Cursor> readings) {
        int column = parts.get(cursor.position()).column;
        Axis axis = axes.get(column);
        if (at == 0 && axis instanceof InjectedAxis any && any.listsOnMiss() && HiveNames.isHiddenFolder(name)) {
            return;
        }
        Part following = parts.get(cursor.position() + 1);
        for (int end = at; end <= name.length(); end++) {
            char after = end < name.length() ? name.charAt(end) : '/';
            if (following.column != FIXED || following.text.charAt(0) == after) {
                Cursor next = bind(cursor, cursor.pending() + name.substring(at, end), axis);
                if (next != null) {
                    read(next, name, end, axes, readings);
                }
            }
        }
        if (axis.spansSegments()) {
            Cursor inside = cursor.extend(name.substring(at) + "/");
            if (axis.mayContinue(inside.pending(), cursor.branch().domain(column))) {
                readings.add(inside);
            }
        }
    }

    /** Adds every way to finish a name that starts like this. Returns false if there are too many. */
    private boolean spell(Cursor cursor, String start, List<Axis> axes, SortedSet<String> names, int most) {
        int column = parts.get(cursor.position()).column;
        String fixed = fixedText(cursor);
        List<String> texts =
                fixed != null ? List.of(fixed) : PathTemplate.fewTexts(cursor, column, axes.get(column), most);
        if (texts == null) {
            return false;
        }
        for (String text : texts) {
            if (!text.startsWith(cursor.pending())) {
                continue;
            }
            String rest = text.substring(cursor.pending().length());
            if (rest.contains("/")) {
                names.add(start + rest.substring(0, rest.indexOf('/')));
                continue;
            }
            Cursor next = fixed != null ? cursor.next(cursor.branch()) : bind(cursor, text, axes.get(column));
            if (next != null && !spell(next, start + rest, axes, names, most)) {
                return false;
            }
        }
        return names.size() <= most;
    }

    /** The text of the cursor's part, unless it is the first placeholder of its column. */
    private @Nullable String fixedText(Cursor cursor) {
        Part part = parts.get(cursor.position());
        return part.column == FIXED ? part.text : cursor.repeats().get(part.column);
    }

    /** The cursor past a placeholder, or null if the axis or the constraint does not have the text's value. */
    private @Nullable Cursor bind(Cursor cursor, String text, Axis axis) {
        Part part = parts.get(cursor.position());
        Object value = axis.valueOf(text);
        Branch below = value == null ? null : cursor.branch().with(part.column, value);
        if (below == null) {
            return null;
        }
        return (parts.lastIndexOf(part) > cursor.position() ? cursor.remember(part.column, text) : cursor).next(below);
    }

    private static boolean isFolderName(String name) {
        return !name.isEmpty() && !name.equals(".") && !name.equals("..") && name.indexOf('\0') < 0;
    }
}
