package dev.tarn.projection.discovered;

import dev.tarn.core.type.Column;
import dev.tarn.projection.HiveNames;
import dev.tarn.projection.Location;
import dev.tarn.projection.PartitionLayout;
import dev.tarn.projection.Unread;
import dev.tarn.projection.Walk;
import dev.tarn.projection.WalkStep;
import java.time.ZonedDateTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A declared table with a level of {@code key=value} folders for each column. With none, it is a folder or one file. */
public record DiscoveredLayout(Location root, List<Column> columns) implements PartitionLayout {
    @Override
    public List<Location> roots() {
        return List.of(root);
    }

    @Override
    public String describe() {
        return (columns.isEmpty() ? "files " : "discovery ") + root;
    }

    @Override
    public WalkStep start(Walk walk) {
        return new DiscoveryWalk(root, columns, walk, false);
    }

    @Override
    public Location folderOf(List<@Nullable Object> values, ZonedDateTime now) {
        return columns.isEmpty() ? root : root.child(HiveNames.path(columns, values));
    }

    @Override
    public List<Unread> explainUnread(List<Location> folders, String table, ZonedDateTime now) {
        return new KeyFolderCheck(this, table, now.getZone()).ofDiscovered(folders);
    }

    /** A walk that reports each partition's folder in place of its files, and does not list it. */
    public WalkStep startAtFolders(Walk walk) {
        return new DiscoveryWalk(root, columns, walk, true);
    }
}
