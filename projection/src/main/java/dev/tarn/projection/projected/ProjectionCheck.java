package dev.tarn.projection.projected;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.core.table.HiveSql;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Location;
import dev.tarn.projection.Unread;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Explains the folders that a projection leaves out. It reads each path leniently to find the column at fault. A change of
 * properties is offered only after a trial has shown that it reads the folder and loses none that is read now. One change
 * of a column serves all folders, so that running one remedy never undoes another. For one check.
 */
final class ProjectionCheck {
    /** Reading with every column lenient tries all ways to cut a name, so it is kept to short ones. */
    private static final int MAX_LENIENT_NAME = 48;

    private final Projection projection;
    private final ProjectionProperties properties;
    private final String table;
    private final ZonedDateTime now;
    private final List<Column> columns;
    private final List<Axis> axes;
    private final List<ColumnCheck> checks = new ArrayList<>();

    /** For each column, its texts in the folders that are read, and those that it lacks in the others. */
    private final List<Set<String>> kept = new ArrayList<>();

    private final List<Set<String>> lacking = new ArrayList<>();

    /** A change of one column's properties, and the axis that it gives. */
    private record Repair(Map<String, String> changes, Axis axis) {}

    ProjectionCheck(Projection projection, ProjectionProperties properties, String table, ZonedDateTime now) {
        this.projection = projection;
        this.properties = properties;
        this.table = table;
        this.now = now;
        this.columns = projection.columns();
        this.axes = projection.axesAt(now);
        for (Column column : columns) {
            ColumnProperties own = new ColumnProperties(properties.with(Map.of()), column);
            checks.add(ColumnCheck.of(own, own.projection(now), now));
            kept.add(new HashSet<>());
            lacking.add(new TreeSet<>());
        }
    }

    List<Unread> explain(List<Location> folders) {
        Map<Location, List<String>> unread = new LinkedHashMap<>();
        for (Location folder : folders) {
            List<List<@Nullable Object>> readers = projection.partitionsReading(folder, axes);
            List<String> texts = textsOf(folder, !readers.isEmpty());
            for (int column = 0; column < texts.size(); column++) {
                (has(axes.get(column), texts.get(column)) ? kept : lacking)
                        .get(column)
                        .add(texts.get(column));
            }
            if (readers.isEmpty()) {
                unread.put(folder, texts);
            }
        }
        List<Repair> repairs =
                IntStream.range(0, columns.size()).mapToObj(this::repair).toList();
        Map<String, Projection> layouts = unread.size() == folders.size() ? otherLayouts() : Map.of();
        return unread.entrySet().stream()
                .map(folder -> explain(folder.getKey(), folder.getValue(), repairs, layouts))
                .toList();
    }

    private Unread explain(Location folder, List<String> texts, List<Repair> repairs, Map<String, Projection> layouts) {
        String misplaced = "The path does not fit the table's layout, "
                + projection.template().describe();
        for (Map.Entry<String, Projection> layout : layouts.entrySet()) {
            Projection other = layout.getValue();
            if (!other.partitionsReading(folder, other.axesAt(now)).isEmpty()) {
                return Unread.withStatement(
                        folder, misplaced, alter(Map.of(ProjectionProperties.TEMPLATE, layout.getKey())));
            }
        }
        StringJoiner reasons = new StringJoiner("; ");
        Map<String, String> changes = new LinkedHashMap<>();
        List<@Nullable String> respelled = new ArrayList<>(texts);
        boolean repairable = true;
        for (int column = 0; column < texts.size(); column++) {
            String text = texts.get(column);
            if (!has(axes.get(column), text)) {
                reasons.add("'" + text + "', the value of "
                        + columns.get(column).name() + ", " + checks.get(column).reason(text));
                repairable &= has(repairs.get(column).axis, text);
                changes.putAll(repairs.get(column).changes);
                respelled.set(column, checks.get(column).respell(text));
            }
        }
        if (reasons.length() == 0) {
            return Unread.withAdvice(folder, misplaced, "Move the files into a folder that does, or out of the table");
        } else if (repairable) {
            return Unread.withStatement(folder, reasons.toString(), alter(changes));
        }
        boolean movable =
                IntStream.range(0, texts.size()).allMatch(column -> has(axes.get(column), respelled.get(column)));
        PathTemplate template = projection.template();
        return Unread.withAdvice(
                folder,
                reasons.toString(),
                movable
                        ? "Move the files to " + template.root().child(template.render(respelled))
                        : "Move the files into a folder of the projection, or out of the table");
    }

    /** Each column's text in the likeliest reading of the path, or none if it does not have the template's shape. */
    private List<String> textsOf(Location folder, boolean isRead) {
        List<List<String>> readings = new ArrayList<>();
        for (int column = 0; column < (isRead ? 1 : columns.size()); column++) {
            int suspect = isRead ? -1 : column;
            readings.addAll(read(folder, other -> other == suspect));
        }
        String path = requireNonNull(folder.pathFrom(projection.template().root()));
        if (readings.isEmpty() && Stream.of(path.split("/", -1)).allMatch(name -> name.length() <= MAX_LENIENT_NAME)) {
            readings.addAll(read(folder, column -> true));
        }
        return readings.stream()
                .min(Comparator.comparingInt(this::implausibility))
                .orElse(List.of());
    }

    private List<List<String>> read(Location folder, IntPredicate lenient) {
        List<Axis> readers = IntStream.range(0, axes.size())
                .<Axis>mapToObj(column -> new TextAxis(axes.get(column), lenient.test(column)))
                .toList();
        return projection.partitionsReading(folder, readers).stream()
                .map(values -> values.stream().map(String::valueOf).toList())
                .toList();
    }

    /** Few faults make a reading likely, then texts of the right kind, and then texts that take in much of the path. */
    private int implausibility(List<String> texts) {
        int score = 0;
        for (int column = 0; column < texts.size(); column++) {
            String text = texts.get(column);
            if (!has(axes.get(column), text)) {
                score += checks.get(column).recognises(text) ? 1000 - text.length() : 3000 - text.length();
            }
        }
        return score;
    }

    /** The proposal that gains the most texts and loses none. */
    private Repair repair(int column) {
        Repair best = new Repair(Map.of(), axes.get(column));
        long most = 0;
        for (Map<String, String> proposal : checks.get(column).proposals(lacking.get(column))) {
            Map<String, String> changes = new LinkedHashMap<>();
            proposal.forEach((name, value) ->
                    changes.put(new ColumnProperties(properties, columns.get(column)).key(name), value));
            Projection changed = projection.with(changes, now);
            if (changed != null) {
                Axis axis = changed.axesAt(now).get(column);
                long gained = lacking.get(column).stream()
                        .filter(text -> has(axis, text))
                        .count();
                if (gained > most && kept.get(column).stream().allMatch(text -> has(axis, text))) {
                    best = new Repair(changes, axis);
                    most = gained;
                }
            }
        }
        return best;
    }

    /** The usual templates, for a table that reads nothing: bare values, and {@code key=value} folders. */
    private Map<String, Projection> otherLayouts() {
        Map<String, Projection> layouts = new LinkedHashMap<>();
        for (boolean withKeys : List.of(true, false)) {
            String path = columns.stream()
                    .map(key -> (withKeys ? key.name() + "=${" : "${") + key.name() + "}")
                    .collect(joining("/"));
            String template = projection.template().root().child(path).text();
            Projection other = projection.with(Map.of(ProjectionProperties.TEMPLATE, template), now);
            if (other != null) {
                layouts.put(template, other);
            }
        }
        return layouts;
    }

    private String alter(Map<String, String> changes) {
        return "ALTER TABLE " + table + " SET TBLPROPERTIES (" + String.join(", ", HiveSql.assignments(changes)) + ")";
    }

    private static boolean has(Axis axis, @Nullable String text) {
        return text != null && axis.valueOf(text) != null;
    }
}
