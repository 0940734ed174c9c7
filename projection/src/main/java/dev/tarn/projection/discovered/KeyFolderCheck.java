package dev.tarn.projection.discovered;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.core.table.HiveSql;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Column;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import dev.tarn.projection.Unread;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Explains the folders that a discovered or a registered table leaves out. For one check. */
public final class KeyFolderCheck {
    private final Location root;
    private final List<Column> columns;
    private final String table;
    private final ZoneId zone;

    /** The partitions that the table has, or will have once the remedies so far are run. */
    private final Map<List<@Nullable Object>, Location> foldersByValues = new HashMap<>();

    private final NavigableSet<Location> partitionFolders = new TreeSet<>();

    public KeyFolderCheck(DiscoveredLayout layout, String table, ZoneId zone) {
        this.root = layout.root();
        this.columns = layout.columns();
        this.table = table;
        this.zone = zone;
    }

    public List<Unread> ofRegistered(List<Location> folders, List<Partition> registered) {
        registered.forEach(this::remember);
        List<Location> unread =
                folders.stream().filter(folder -> !liesInPartition(folder)).toList();
        return unread.stream()
                .map(folder -> explain(folder, "The folder is not registered", ""))
                .toList();
    }

    /** MSCK leads each remedy, since ADD PARTITION alone would drop the folders that are read now. */
    List<Unread> ofDiscovered(List<Location> folders) {
        Map<Location, String> reasons = new LinkedHashMap<>();
        for (Location folder : columns.isEmpty() ? List.<Location>of() : folders) {
            String reason = whyNotDiscovered(folder);
            if (reason == null) {
                remember(requireNonNull(guess(folder)));
            } else {
                reasons.put(folder, reason);
            }
        }
        return reasons.entrySet().stream()
                .map(unread -> explain(unread.getKey(), unread.getValue(), "MSCK REPAIR TABLE " + table + "; "))
                .toList();
    }

    private @Nullable String whyNotDiscovered(Location folder) {
        List<String> names = namesTo(folder);
        for (int level = 0; level < columns.size(); level++) {
            Column key = columns.get(level);
            if (level == names.size()) {
                return "The files lie above the partitions, where the table reads only folders named " + key.name()
                        + "=VALUE";
            }
            String name = names.get(level);
            if (!key.name().equalsIgnoreCase(HiveNames.key(name))) {
                return "The table reads only folders named " + key.name() + "=VALUE where this path has '" + name + "'";
            } else if (valueOf(name, key).isEmpty()) {
                return "The value in '" + name + "' does not fit the partition column " + key
                        + ", so queries fail there";
            }
        }
        return null;
    }

    private Unread explain(Location folder, String reason, String firstStatements) {
        Partition partition = guess(folder);
        if (partition == null || holdsPartition(partition.folder())) {
            String layout = columns.stream().map(key -> key.name() + "=VALUE").collect(joining("/"));
            return Unread.withAdvice(
                    folder, reason, "Move the files into a partition, " + root.child(layout) + ", or out of the table");
        }
        Location other = remember(partition);
        if (!other.equals(partition.folder())) {
            return Unread.withAdvice(
                    folder,
                    reason + ", and the partition " + HiveNames.partitionName(columns, partition.values())
                            + " has another folder",
                    "Move the files to " + other + ", or out of the table");
        }
        StringJoiner keys = new StringJoiner(", ");
        for (int i = 0; i < columns.size(); i++) {
            Object value = partition.values().get(i);
            String text = value == null
                    ? HiveNames.NULL_VALUE
                    : ValueText.format(columns.get(i).type(), value, ZoneOffset.UTC);
            keys.add(HiveSql.name(columns.get(i).name()) + " = " + HiveSql.string(text));
        }
        return Unread.withStatement(
                folder,
                reason,
                firstStatements + "ALTER TABLE " + table + " ADD IF NOT EXISTS PARTITION (" + keys + ") LOCATION "
                        + HiveSql.string(partition.folder().text()));
    }

    /** The partition that a path seems to mean: each key by its name, wherever that stands, or else all by position. */
    private @Nullable Partition guess(Location folder) {
        List<String> names = namesTo(folder);
        List<Integer> levels = columns.stream()
                .map(key -> IntStream.range(0, names.size())
                        .filter(level -> key.name().equalsIgnoreCase(HiveNames.key(names.get(level))))
                        .findFirst()
                        .orElse(-1))
                .toList();
        boolean byName = !levels.contains(-1);
        List<@Nullable Object> values = new ArrayList<>();
        for (int key = 0; key < columns.size(); key++) {
            int level = byName ? levels.get(key) : key;
            if (level >= names.size() || (levels.get(key) >= 0 && levels.get(key) != level)) {
                return null;
            }
            values.addAll(valueOf(names.get(level), columns.get(key)));
        }
        int depth = byName ? Collections.max(levels) + 1 : columns.size();
        return values.size() < columns.size()
                ? null
                : new Partition(root.child(String.join("/", names.subList(0, depth))), Partition.canonical(values));
    }

    /** The one value, which may be NULL, or none if the name does not fit the key's type. */
    private List<@Nullable Object> valueOf(String name, Column key) {
        String text = HiveNames.text(name);
        Object value = text == null ? null : HiveNames.parse(key.type(), text, zone);
        return text != null && value == null ? List.of() : Collections.singletonList(value);
    }

    /** Gives the folder of the partition that has these values: this one's, unless another had them first. */
    private Location remember(Partition partition) {
        Location folder = foldersByValues.computeIfAbsent(partition.values(), values -> partition.folder());
        partitionFolders.add(folder);
        return folder;
    }

    private boolean liesInPartition(Location folder) {
        return Stream.iterate(folder, Objects::nonNull, Location::parent).anyMatch(partitionFolders::contains);
    }

    /** Registering such a folder would read those files twice. */
    private boolean holdsPartition(Location folder) {
        Location next = partitionFolders.ceiling(folder.child(""));
        return next != null && next.pathFrom(folder) != null;
    }

    private List<String> namesTo(Location folder) {
        String path = folder.pathFrom(root);
        return path == null || path.isEmpty() ? List.of() : List.of(path.split("/", -1));
    }
}
