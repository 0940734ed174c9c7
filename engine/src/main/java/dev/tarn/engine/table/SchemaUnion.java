package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.scan.ExactCasts;
import dev.tarn.projection.Location;
import dev.tarn.storage.parquet.FileSummary;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The columns of several Parquet files, united by name at every level, each in a type that holds every file's values. */
final class SchemaUnion {
    private final Member root = new Member("", "");

    void add(FileSummary summary, Location file) {
        root.add(Type.struct(summary.columns()), new Visit(summary.untypedLeaves(), file));
    }

    List<Column> columns() {
        return root.type().children();
    }

    /** Says where the types come from that some file's values may not fit. Empty if there are none. */
    String doubts() {
        List<String> doubts = new ArrayList<>();
        root.addDoubts(doubts);
        return String.join(". ", doubts);
    }

    /** A walk over one file's types. */
    private static final class Visit {
        final BitSet untypedLeaves;
        final Location file;
        int nextLeaf;

        Visit(BitSet untypedLeaves, Location file) {
            this.untypedLeaves = untypedLeaves;
            this.file = file;
        }
    }

    /** A column, or a part of one. */
    private static final class Member {
        final String name;
        final String path;
        final Map<String, Member> children = new LinkedHashMap<>();

        /** The first file with each of its flat types, and with the first of its nested ones. */
        final Map<Type, Location> origins = new LinkedHashMap<>();

        /** Of a nested type only the kind counts. */
        @Nullable
        Type united;

        Member(String name, String path) {
            this.name = name;
            this.path = path;
        }

        void add(Type type, Visit visit) {
            if (!type.isNested() && visit.untypedLeaves.get(visit.nextLeaf++)) {
                united = united == null ? type : united;
                return;
            }
            if (united == null || origins.isEmpty()) {
                united = type;
                origins.put(type, visit.file);
            } else if (!type.isNested() || type.kind() != united.kind()) {
                origins.putIfAbsent(type, visit.file);
                united = type.isNested() || united.isNested() ? null : Widening.unite(united, type);
            }
            if (united == null) {
                throw new TarnException(
                        ErrorCode.SCHEMA_MISMATCH,
                        describe() + ", and no type holds all of that; read the files apart, and cast the column");
            }
            if (type.isNested()) {
                addChildren(type, visit);
            }
        }

        private void addChildren(Type type, Visit visit) {
            Set<String> taken = new HashSet<>();
            for (Column child : type.children()) {
                // Fields of one file whose names differ only in case stay apart.
                String key = child.name().toLowerCase(Locale.ROOT);
                while (!taken.add(key)) {
                    key += '\0';
                }
                String childPath = path.isEmpty() ? child.name() : path + "." + child.name();
                children.computeIfAbsent(key, unused -> new Member(child.name(), childPath))
                        .add(child.type(), visit);
            }
        }

        Type type() {
            Type type = united == null ? Type.struct(List.of()) : united;
            List<Column> parts = new ArrayList<>();
            for (Member child : children.values()) {
                parts.add(new Column(child.name, child.type()));
            }
            return type.isNested() ? new Type(type.kind(), 0, 0, List.copyOf(parts)) : type;
        }

        void addDoubts(List<String> doubts) {
            Type type = united;
            if (type != null
                    && !type.isNested()
                    && !origins.keySet().stream().allMatch(origin -> ExactCasts.exists(origin, type))) {
                doubts.add(describe());
            }
            children.values().forEach(child -> child.addDoubts(doubts));
        }

        String describe() {
            return origins.entrySet().stream()
                    .map(origin -> origin.getKey() + " in " + origin.getValue())
                    .collect(Collectors.joining(" and ", "The column '" + path + "' is ", ""));
        }
    }
}
