package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.pipeline.Workers;
import dev.tarn.execution.scan.ExactCasts;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.fs.FileSystem;
import dev.tarn.storage.parquet.FileSummary;
import dev.tarn.storage.parquet.ParquetFormat;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reads footers in parallel, and widens each column to a type that holds every file's values. */
record ParquetSchemaReader(FileSystem files, QueryContext context) implements SchemaReader {
    static final Set<String> EXTENSIONS = Set.of("parquet", "parq", "pq");

    /** A column, and the first file in which it had each of its types. */
    private record Member(Column column, Map<Type, Location> origins) {}

    static ParquetSchemaReader of(Map<String, Object> options, FileSystem files, QueryContext context) {
        if (!options.isEmpty()) {
            throw FileOptions.invalid("read_parquet has no option "
                    + options.keySet().iterator().next() + "; it takes " + FileOptions.NAMES);
        }
        return new ParquetSchemaReader(files, context);
    }

    @Override
    public String function() {
        return "read_parquet";
    }

    @Override
    public Set<String> extensions() {
        return EXTENSIONS;
    }

    @Override
    public FileSchema read(List<Entry> entries) {
        @Nullable FileSummary[] summaries = new FileSummary[entries.size()];
        Workers.forEach(
                context, summaries.length, i -> summaries[i] = SchemaReader.attempt(() -> summarize(entries.get(i))));
        if (Arrays.stream(summaries).allMatch(Objects::isNull)) {
            summaries[0] = summarize(entries.get(0));
        }
        Map<String, Member> members = new LinkedHashMap<>();
        Set<Column> recordedKeys = new HashSet<>();
        FileSummary previous = null;
        for (int i = 0; i < summaries.length; i++) {
            FileSummary summary = summaries[i];
            if (summary == null) {
                continue;
            }
            if (previous == null || !summary.columns().equals(previous.columns())) {
                for (Column column : summary.columns()) {
                    add(members, column, entries.get(i).location());
                }
            }
            recordedKeys.addAll(summary.partitionColumns());
            previous = summary;
        }
        return new FileSchema(
                members.values().stream().map(Member::column).toList(),
                formatFor(members.values()),
                recordedKeys,
                List.of());
    }

    private FileSummary summarize(Entry file) {
        return ParquetFormat.summarize(files, file);
    }

    private static void add(Map<String, Member> members, Column column, Location file) {
        String name = column.name().toLowerCase(Locale.ROOT);
        Member member = members.computeIfAbsent(name, unused -> new Member(column, new LinkedHashMap<>()));
        Type united = Widening.unite(member.column.type(), column.type());
        member.origins.putIfAbsent(column.type(), file);
        if (united == null) {
            throw new TarnException(
                    ErrorCode.SCHEMA_MISMATCH,
                    describe(member) + ", and no type holds them all; read the files apart, and cast the column");
        }
        members.put(name, new Member(new Column(member.column.name(), united), member.origins));
    }

    private static String describe(Member member) {
        return member.origins.entrySet().stream()
                .map(origin -> origin.getKey() + " in " + origin.getValue())
                .collect(Collectors.joining(" and ", "The column '" + member.column.name() + "' is ", ""));
    }

    /** A value that does not fit a widened type is found by the scan, whose error must say where that type came from. */
    private static FileFormat formatFor(Collection<Member> members) {
        String doubts = members.stream()
                .filter(member -> !member.origins.keySet().stream()
                        .allMatch(type -> ExactCasts.exists(type, member.column.type())))
                .map(ParquetSchemaReader::describe)
                .collect(Collectors.joining(". "));
        return doubts.isEmpty() ? new ParquetFormat() : new AnnotatedFormat(new ParquetFormat(), doubts);
    }
}
