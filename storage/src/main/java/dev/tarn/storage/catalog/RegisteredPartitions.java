package dev.tarn.storage.catalog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.domain.Domain;
import dev.tarn.core.domain.Range;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import dev.tarn.projection.PartitionFilter;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The partitions of one registered table, inside one {@link Transaction}. */
public final class RegisteredPartitions {
    /** Up to this many candidates, judging each costs less than judging the values of a key first. */
    private static final int FEW = 256;

    private static final int MAX_VALUES_JUDGED = 100_000;
    private static final int NO_LIMIT = Integer.MAX_VALUE;

    private final Sqlite sql;
    private final StoredTable table;
    private final List<Column> keys;
    private final KeyIndex index;
    private final String selectWhere;
    private final String byValues;
    private final String insert;

    /** Folders at which no partition lies. Neighbours have the same ones above them. */
    private final Set<Location> vacant = new HashSet<>();

    RegisteredPartitions(Sqlite sql, StoredTable table) {
        this.sql = sql;
        this.table = table;
        this.keys = table.declaration().partitionColumns();
        this.index = new KeyIndex(table.id(), keys.size());
        this.selectWhere = "SELECT " + index.keys(0) + ", location FROM " + index.table() + " WHERE ";
        this.byValues = IntStream.range(0, keys.size())
                .mapToObj(key -> "k" + key + " IS ?")
                .collect(joining(" AND "));
        this.insert = "INSERT INTO " + index.table() + " (" + index.keys(0) + ", location) VALUES ("
                + "?, ".repeat(keys.size()) + "?)";
    }

    public @Nullable Partition find(List<@Nullable Object> values) {
        return sql.first(selectWhere + byValues, this::partition, encode(values, 0));
    }

    /** Exactly those that the constraint accepts. */
    public List<Partition> list(Constraint constraint) {
        return load(ids(constraint, NO_LIMIT)).stream()
                .filter(partition -> constraint.accepts(partition.values()))
                .toList();
    }

    /** Returns false, and changes nothing, if a partition has these values already. */
    public boolean add(Partition partition) {
        sql.checkCancelled();
        if (find(partition.values()) != null) {
            return false;
        }
        @Nullable Object[] row = encode(partition.values(), 1);
        row[keys.size()] = stored(partition.folder());
        sql.update(insert, row);
        vacant.remove(partition.folder());
        return true;
    }

    public void remove(List<@Nullable Object> values) {
        sql.checkCancelled();
        sql.update("DELETE FROM " + index.table() + " WHERE " + byValues, encode(values, 0));
    }

    /** A partition with other values that reads files of this one's folder, since it lies at, above or below it. */
    public @Nullable Partition sharingFiles(Partition partition) {
        List<@Nullable Object> own = Partition.canonical(partition.values());
        return reading(partition.folder()).stream()
                .filter(other -> !other.values().equals(own))
                .findFirst()
                .orElse(null);
    }

    /** Those that lie at, above or below the folder: all of them, or at least two. */
    List<Partition> reading(Location folder) {
        sql.checkCancelled();
        String inside = stored(folder) + "/";
        // '0' is the character after '/'.
        String past = stored(folder) + "0";
        List<Partition> near =
                sql.list(selectWhere + "location >= ? AND location < ? LIMIT 2", this::partition, inside, past);
        for (Location above = folder; above != null; above = above.parent()) {
            if (!vacant.contains(above)) {
                List<Partition> there = sql.list(selectWhere + "location = ? LIMIT 2", this::partition, stored(above));
                near.addAll(there);
                if (there.isEmpty()) {
                    vacant.add(above);
                }
            }
        }
        return near;
    }

    void create() {
        index.schema(keys).forEach(sql::update);
    }

    /** No partition that exists has this id or a greater one, and each that is added will. */
    long nextId() {
        return sql.number("SELECT max(id) FROM " + index.table()) + 1;
    }

    /** Those of all partitions that the filter admits, and perhaps of more. */
    long[] candidates(PartitionFilter filter) {
        Constraint constraint = filter.constraint();
        int[] judged = IntStream.range(0, keys.size()).filter(filter::judges).toArray();
        long[] ids = ids(constraint, judged.length == 0 ? NO_LIMIT : FEW);
        if (judged.length == 0 || ids.length < FEW) {
            return ids;
        }
        for (int key : judged) {
            constraint = constraint.and(Constraint.of(key, acceptedValues(key, filter)));
        }
        return ids(constraint, NO_LIMIT);
    }

    List<Partition> load(long[] ids) {
        List<Partition> partitions = new ArrayList<>(ids.length);
        String byId = selectWhere + "id = ?";
        for (long id : ids) {
            sql.checkCancelled();
            sql.forEach(byId, row -> partitions.add(partition(row)), id);
        }
        if (partitions.size() < ids.length) {
            throw Transaction.changed(table);
        }
        return partitions;
    }

    /** All of them, or at least as many as the limit. */
    private long[] ids(Constraint constraint, int limit) {
        LongStream.Builder ids = LongStream.builder();
        Set<Long> seen = new HashSet<>();
        boolean mayRepeat = constraint.boxes().size() > 1;
        int[] count = {0};
        for (Map<Integer, Domain> box : constraint.boxes()) {
            for (KeyIndex.Probe probe : index.probes(box)) {
                sql.checkCancelled();
                @Nullable
                Object[] parameters = Arrays.copyOf(
                        probe.parameters().toArray(), probe.parameters().size() + 1);
                parameters[parameters.length - 1] = limit;
                sql.forEach(
                        probe.sql(),
                        row -> {
                            long id = row.getLong(1);
                            if (!mayRepeat || seen.add(id)) {
                                ids.add(id);
                                count[0]++;
                            }
                        },
                        parameters);
                if (count[0] >= limit) {
                    return ids.build().toArray();
                }
            }
        }
        return ids.build().toArray();
    }

    /** Turns what only the filter can judge, such as a function of the key, into values that the index can find. */
    private Domain acceptedValues(int key, PartitionFilter filter) {
        Domain allowed = filter.constraint().domain(key);
        List<@Nullable Object[]> candidates = new ArrayList<>();
        sql.forEach(
                index.distinctValues(key),
                row -> {
                    @Nullable Object[] values = new Object[keys.size()];
                    values[key] = KeyCodec.decode(keys.get(key).type(), row, 1);
                    candidates.add(values);
                },
                MAX_VALUES_JUDGED);
        if (candidates.size() == MAX_VALUES_JUDGED) {
            return Domain.ALL;
        }
        candidates.removeIf(values -> !allowed.contains(values[key]));
        BitSet known = new BitSet();
        known.set(key);
        List<Range> accepted = filter.mayMatch(candidates, known).stream()
                .mapToObj(i -> Range.equalTo(requireNonNull(candidates.get(i)[key])))
                .toList();
        return accepted.size() == candidates.size() ? Domain.ALL : new Domain(accepted, true);
    }

    private Partition partition(ResultSet row) throws SQLException {
        List<@Nullable Object> values = new ArrayList<>(keys.size());
        for (int key = 0; key < keys.size(); key++) {
            values.add(KeyCodec.decode(keys.get(key).type(), row, key + 1));
        }
        String location = row.getString(keys.size() + 1);
        return new Partition(
                new Location(location.startsWith(".") ? table.location() + location.substring(1) : location), values);
    }

    /** A dot stands for the folder of a managed table, which moves with the catalog. */
    private String stored(Location folder) {
        return table.managed() && folder.pathFrom(table.location()) != null
                ? "." + folder.text().substring(table.location().text().length())
                : folder.text();
    }

    private static @Nullable Object[] encode(List<@Nullable Object> values, int extra) {
        @Nullable Object[] encoded = new Object[values.size() + extra];
        for (int key = 0; key < values.size(); key++) {
            encoded[key] = KeyCodec.encode(values.get(key));
        }
        return encoded;
    }
}
