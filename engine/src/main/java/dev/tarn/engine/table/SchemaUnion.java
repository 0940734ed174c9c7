package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.scan.ExactCasts;
import dev.tarn.projection.Location;
import dev.tarn.storage.parquet.FileSummary;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The columns of several Parquet files, united by name, each in a type that holds every file's values. */
final class SchemaUnion {
    private final Map<String, Member> members = new LinkedHashMap<>();

    void add(FileSummary summary, Location file) {
        Set<String> taken = new HashSet<>();
        for (Column column : summary.columns()) {
            // Columns of one file whose names differ only in case stay apart.
            String key = column.name().toLowerCase(Locale.ROOT);
            while (!taken.add(key)) {
                key += '\0';
            }
            Member member = members.computeIfAbsent(key, unused -> new Member(column));
            if (!summary.untypedColumns().contains(column)) {
                member.widen(column.type(), file);
            }
        }
    }

    List<Column> columns() {
        return members.values().stream()
                .map(member -> new Column(member.name, member.type))
                .toList();
    }

    /** Says where the types come from that some file's values may not fit. Empty if there are none. */
    String doubts() {
        return members.values().stream()
                .filter(member ->
                        !member.origins.keySet().stream().allMatch(type -> ExactCasts.exists(type, member.type)))
                .map(Member::describe)
                .collect(Collectors.joining(". "));
    }

    private static final class Member {
        final String name;
        Type type;

        /** The first file with each of the column's types. */
        final Map<Type, Location> origins = new LinkedHashMap<>();

        Member(Column first) {
            this.name = first.name();
            this.type = first.type();
        }

        void widen(Type other, Location file) {
            Type united = origins.isEmpty() ? other : Widening.unite(type, other);
            origins.putIfAbsent(other, file);
            if (united == null) {
                throw new TarnException(
                        ErrorCode.SCHEMA_MISMATCH,
                        describe() + ", and no type holds all of that; read the files apart, and cast the column");
            }
            type = united;
        }

        String describe() {
            return origins.entrySet().stream()
                    .map(origin -> origin.getKey() + " in " + origin.getValue())
                    .collect(Collectors.joining(" and ", "The column '" + name + "' is ", ""));
        }
    }
}
