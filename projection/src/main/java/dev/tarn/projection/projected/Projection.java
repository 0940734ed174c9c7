package dev.tarn.projection.projected;

import static dev.tarn.projection.projected.ProjectionProperties.ENABLED;
import static dev.tarn.projection.projected.ProjectionProperties.TEMPLATE;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.domain.Constraint;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.Locations;
import dev.tarn.projection.PartitionLayout;
import dev.tarn.projection.PartitionSource;
import dev.tarn.projection.Unread;
import dev.tarn.projection.Walk;
import dev.tarn.projection.WalkStep;
import dev.tarn.projection.walk.Branch;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.StringJoiner;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table whose partitions are computed from its properties: an axis for each column, and a template over them. */
public final class Projection implements PartitionLayout {
    private final String table;
    private final Location location;
    private final ProjectionProperties properties;
    private final Location workingDirectory;
    private final ZonedDateTime checkedAt;
    private final List<Column> columns;
    private final List<Function<ZonedDateTime, Axis>> projections = new ArrayList<>();
    private final PathTemplate template;
    private final List<Location> roots;

    /** Checks every property, and warns of those that are likely mistakes. */
    public Projection(
            Location location,
            List<Column> columns,
            ProjectionProperties properties,
            Location workingDirectory,
            ZonedDateTime now) {
        if (columns.isEmpty()) {
            throw properties.invalid(ENABLED, "the table has no partition columns; add PARTITIONED BY");
        }
        this.table = properties.table();
        this.location = location;
        this.properties = properties;
        this.workingDirectory = workingDirectory;
        this.checkedAt = now;
        this.columns = List.copyOf(columns);
        columns.forEach(column -> projections.add(new ColumnProperties(properties, column).projection(now)));
        String text = properties.get(TEMPLATE);
        this.template = text == null
                ? new HiveTemplate(location, columns)
                : PlaceholderTemplate.of(locate(text, workingDirectory, properties), columns, properties);
        List<Axis> axes = axesAt(now);
        for (int column = 0; column < columns.size(); column++) {
            checkDeclaredTexts(column, axes.get(column), new ColumnProperties(properties, columns.get(column)));
        }
        this.roots = template.variesByBucket() ? buckets(axes, properties) : List.of(template.root());
        properties.warnOfUnused();
    }

    @Override
    public List<Column> columns() {
        return columns;
    }

    @Override
    public List<Location> roots() {
        return roots;
    }

    @Override
    public String describe() {
        return "projection " + template.describe();
    }

    @Override
    public WalkStep start(Walk walk) {
        return findings -> new ProjectionWalk(table, columns, axesAt(walk.now()), template, walk).start(findings);
    }

    @Override
    public Location folderOf(List<@Nullable Object> values, ZonedDateTime now) {
        if (template.variesByBucket()) {
            throw TarnException.notSupported("writing to a table whose template has a placeholder in the bucket");
        }
        List<Axis> axes = axesAt(now);
        List<@Nullable String> texts = new ArrayList<>();
        for (int column = 0; column < columns.size(); column++) {
            Axis axis = axes.get(column);
            Object value = values.get(column);
            String text = value == null ? null : axis.textOf(value);
            String name = columns.get(column).name();
            if (text == null && !(axis instanceof InjectedAxis)) {
                throw unreadable(values, now, "the projection of " + name + " has " + axis.describe());
            }
            String objection = text == null ? null : template.objection(column, text, axis);
            if (objection != null) {
                throw unreadable(values, now, "the value of " + name + " " + objection);
            }
            texts.add(text);
        }
        String path = template.render(texts);
        Location folder = template.root().child(path);
        Stream.of(path.split("/", -1)).forEach(HiveNames::checkLength);
        List<List<@Nullable Object>> readers = partitionsReading(folder, axes);
        if (!readers.equals(List.of(values))) {
            String problem = readers.contains(values) ? " also belongs to another partition" : " would be passed over";
            throw unreadable(values, now, "the folder " + folder + problem);
        }
        return folder;
    }

    @Override
    public List<Unread> explainUnread(List<Location> folders, String table, ZonedDateTime now) {
        return new ProjectionCheck(this, properties, table, now).explain(folders);
    }

    @Override
    public PartitionSource listable() {
        Map<String, String> listing = new HashMap<>();
        columns.forEach(column -> listing.put(new ColumnProperties(properties, column).key("miss"), "LIST"));
        return requireNonNull(with(listing, checkedAt));
    }

    PathTemplate template() {
        return template;
    }

    /** The projection with some properties changed, or null if they are not valid. */
    @Nullable
    Projection with(Map<String, String> changes, ZonedDateTime now) {
        try {
            return new Projection(location, columns, properties.with(changes), workingDirectory, now);
        } catch (TarnException invalid) {
            return null;
        }
    }

    /** The values of every partition that would read the files in this folder, which lies in or below the root. */
    List<List<@Nullable Object>> partitionsReading(Location folder, List<Axis> axes) {
        String path = requireNonNull(folder.pathFrom(template.root()));
        List<List<@Nullable Object>> partitions = new ArrayList<>();
        List<Cursor> cursors = List.of(unconstrained());
        for (String name : path.isEmpty() ? new String[0] : path.split("/", -1)) {
            List<Cursor> below = new ArrayList<>();
            cursors.forEach(cursor -> below.addAll(template.advance(cursor, name, axes)));
            below.stream()
                    .filter(template::isComplete)
                    .forEach(cursor -> partitions.add(cursor.branch().values()));
            below.removeIf(template::isComplete);
            cursors = below;
        }
        return partitions;
    }

    private TarnException unreadable(List<@Nullable Object> values, ZonedDateTime now, String reason) {
        StringJoiner row = new StringJoiner(", ");
        for (int i = 0; i < columns.size(); i++) {
            Column column = columns.get(i);
            Object value = values.get(i);
            String text = value == null ? "NULL" : "'" + ValueText.format(column.type(), value, now.getZone()) + "'";
            row.add(column.name() + " = " + text);
        }
        return new TarnException(
                ErrorCode.INVALID_PARTITION,
                "Table " + table + " could not read back a row with " + row + ": " + reason
                        + ". Leave such rows out, or change the projection");
    }

    List<Axis> axesAt(ZonedDateTime now) {
        return projections.stream().map(projection -> projection.apply(now)).toList();
    }

    private Cursor unconstrained() {
        return Cursor.start(Branch.root(columns.size(), Constraint.ALL));
    }

    /** Every text of a list is checked. Those of a date share their slashes, so one stands for all. */
    private void checkDeclaredTexts(int column, Axis axis, ColumnProperties properties) {
        List<String> texts = axis instanceof DateAxis dates
                ? List.of(dates.text(0))
                : axis instanceof ListedAxis ? axis.texts(Domain.ALL, Integer.MAX_VALUE) : List.of();
        for (String text : requireNonNull(texts)) {
            String objection = template.objection(column, text, axis);
            if (objection != null) {
                String property = projections.get(column) instanceof DateProjection ? "format" : "values";
                throw properties.invalid(property, "'" + text + "' " + objection);
            }
        }
    }

    /** Buckets cannot be listed, so they must be few enough to probe. */
    private List<Location> buckets(List<Axis> axes, ProjectionProperties properties) {
        SortedSet<String> names = template.namesToProbe(unconstrained(), axes, PathTemplate.MAX_PROBES);
        if (names == null) {
            throw properties.invalid(
                    TEMPLATE,
                    "a placeholder in the bucket must be an enum of at most " + PathTemplate.MAX_PROBES + " values");
        }
        return names.stream().map(template.root()::child).toList();
    }

    private static Location locate(String text, Location workingDirectory, ProjectionProperties properties) {
        try {
            return Locations.parse(text, workingDirectory);
        } catch (TarnException e) {
            throw properties.invalid(TEMPLATE, e.getMessage());
        }
    }
}
