package dev.tarn.engine.table;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.expression.ConstantFolder;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.plan.Table;
import dev.tarn.execution.scan.FileAccess;
import dev.tarn.execution.scan.KeyFilter;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Folders;
import dev.tarn.projection.Location;
import dev.tarn.projection.PartitionFilter;
import dev.tarn.projection.PartitionSource;
import dev.tarn.projection.Walk;
import dev.tarn.projection.discovered.FileSet;
import dev.tarn.projection.walk.SerialWalk;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Binds one call of a read function.
 *
 * <p>Which folders survive the filter depends on the keys' types, and those depend on the folders and files that are
 * seen. So it prunes under the best guess, and again while the guess changes; evidence only grows, so that ends. Only the
 * columns come of this. The scan prunes for itself, so no row depends on it.
 */
final class FileBinder {
    private final List<String> paths;
    private final FileOptions options;
    private final FileUse use;
    private final SchemaReader schemas;
    private final FileAccess access;
    private final QueryContext context;
    private final Arena arena;

    private final KeyTypes keyTypes;
    private final Map<List<Column>, List<Expression>> filtersByKeys = new HashMap<>();
    private final Map<List<Location>, FileSchema> schemasByFiles = new HashMap<>();
    private final Set<String> namesInFiles = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    FileBinder(
            List<String> paths,
            FileOptions options,
            FileUse use,
            SchemaReader schemas,
            FileAccess access,
            QueryContext context,
            Arena arena) {
        this.paths = paths;
        this.options = options;
        this.use = use;
        this.schemas = schemas;
        this.access = access;
        this.context = context;
        this.arena = arena;
        this.keyTypes = new KeyTypes(options.keyTypes());
    }

    Table bind(Location workingDirectory) {
        String name = schemas.function();
        FileSet files = resolve(schemas.extensions(), workingDirectory);
        checkChosenTypes(files);
        SchemaReader.attempt(() -> learnFrom(List.of(files.firstFile())));
        List<Column> keys;
        FileSchema schema;
        do {
            keys = keysOf(files);
            List<Entry> survivors = access.findAll(source(files, asText(keys)).start(access.walk(filterOnText(keys))));
            schema = survivors.isEmpty() ? firstReadable(files) : learnFrom(survivors);
            settleDoubtfulTypes(files);
        } while (!keys.equals(keysOf(files)));
        schema.warnings().forEach(context.warnings()::add);

        List<Column> columns = new ArrayList<>(schema.columns());
        for (Column key : keys) {
            columns.removeIf(column -> column.name().equalsIgnoreCase(key.name()));
        }
        PartitionSource source = withFileNames(source(files, keys), columns);
        if (!filters(keys).isEmpty()) {
            columns.addAll(lookForMissing(files, new Table(name, columns, source, schema.format()).columns()));
        }
        return new Table(name, List.copyOf(columns), access.handOver(source), schema.format());
    }

    /** The first file sets the keys. It comes from a pruned folder only if there is no other. */
    private FileSet resolve(Set<String> extensions, Location workingDirectory) {
        Walk walk = unfilteredWalk();
        if (options.hivePartitioning()) {
            Folders guided = new GuidedFolders(
                    access,
                    keyTypes,
                    names ->
                            filterOnText(names.stream().map(keyTypes::columnFor).toList()));
            Walk guidedWalk = new Walk(
                    guided, walk.filter(), walk.now(), walk.warnings(), walk.maxPartitions(), walk.maxListedPaths());
            FileSet files =
                    SchemaReader.attempt(() -> FileSet.resolve(paths, extensions, workingDirectory, guidedWalk));
            if (files != null) {
                return files;
            }
        }
        return FileSet.resolve(paths, extensions, workingDirectory, walk);
    }

    private void checkChosenTypes(FileSet files) {
        List<String> names = files.keys().stream().map(FileSet.Key::name).toList();
        for (Column chosen : options.keyTypes()) {
            if (names.stream().noneMatch(chosen.name()::equalsIgnoreCase)) {
                throw FileOptions.invalid("hive_types names '" + chosen.name() + "', but the keys in the path of "
                        + files.firstFile().location() + " are " + names);
            }
        }
    }

    /** As far as they are known now. */
    private List<Column> keysOf(FileSet files) {
        return files.keys().stream()
                .filter(key -> options.hivePartitioning() && !(key.fixed() && namesInFiles.contains(key.name())))
                .map(key -> keyTypes.columnFor(key.name()))
                .toList();
    }

    private PartitionSource source(FileSet files, List<Column> keys) {
        return options.hivePartitioning() ? files.partitioned(keys) : files.unpartitioned();
    }

    private PartitionSource withFileNames(PartitionSource source, List<Column> dataColumns) {
        String name = options.nameColumn();
        if (name == null) {
            return source;
        }
        if (Column.indexOf(dataColumns, name) >= 0 || Column.indexOf(source.columns(), name) >= 0) {
            throw FileOptions.invalid(
                    "The files have a column '" + name + "' already; choose another name, as in filename = 'source'");
        }
        return new FileNames(source, name);
    }

    private List<Expression> filters(List<Column> keys) {
        return keys.isEmpty() ? List.of() : filtersByKeys.computeIfAbsent(keys, use::filters);
    }

    private PartitionFilter filterOnText(List<Column> keys) {
        return new TextKeyFilter(keys, KeyFilter.of(keys, filters(keys), context, arena), keyTypes, context.zone());
    }

    /**
     * Looks into pruned folders for as long as a type that rests on the surviving names alone could fail the query: there
     * is no value of a key to go by, or the filter needs a key to be text that has so far looked like something else.
     */
    private void settleDoubtfulTypes(FileSet files) {
        List<Column> keys = keysOf(files);
        boolean needsText = keys.stream().anyMatch(key -> isNeededAsText(key, keys));
        PartitionFilter noting = new TextKeyFilter(keys, PartitionFilter.of(Constraint.ALL), keyTypes, context.zone());
        SerialWalk walk = new SerialWalk(source(files, asText(keys)).start(access.walk(noting)));
        while (needsText || !keys.stream().allMatch(key -> keyTypes.hasEvidence(key.name()))) {
            if (SchemaReader.attempt(walk::next) == null) {
                return;
            }
        }
    }

    private boolean isNeededAsText(Column key, List<Column> keys) {
        List<Column> withText = new ArrayList<>(keys);
        withText.set(keys.indexOf(key), new Column(key.name(), Type.VARCHAR));
        return countValid(keys) < countValid(withText);
    }

    /** The uses of keys of these types that the filter can make, less those whose constants do not convert to them. */
    private long countValid(List<Column> keys) {
        return filters(keys).stream()
                .mapToLong(filter -> countValid(ConstantFolder.fold(filter, context)))
                .sum();
    }

    private static long countValid(Expression folded) {
        if (Expressions.isConstant(folded)) {
            return folded instanceof Literal ? 0 : -1;
        }
        return folded instanceof ColumnRef
                ? 1
                : Expressions.children(folded).stream()
                        .mapToLong(FileBinder::countValid)
                        .sum();
    }

    private static List<Column> asText(List<Column> keys) {
        return keys.stream().map(key -> new Column(key.name(), Type.VARCHAR)).toList();
    }

    private FileSchema learnFrom(List<Entry> files) {
        FileSchema schema = schemasByFiles.computeIfAbsent(
                files.stream().map(Entry::location).toList(), unused -> schemas.read(files));
        schema.recordedKeys().forEach(keyTypes::recorded);
        namesInFiles.addAll(Column.names(schema.columns()));
        return schema;
    }

    private FileSchema firstReadable(FileSet files) {
        return allFiles(files)
                .map(file -> SchemaReader.attempt(() -> learnFrom(List.of(file))))
                .filter(Objects::nonNull)
                .findFirst()
                .orElseGet(() -> learnFrom(List.of(files.firstFile())));
    }

    /** The columns that the query names and only pruned files have. */
    private List<Column> lookForMissing(FileSet files, List<Column> known) {
        Set<String> missing = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        missing.addAll(use.namedColumns());
        Column.names(known).forEach(missing::remove);
        List<Column> found = new ArrayList<>();
        Iterator<Entry> rest = allFiles(files).iterator();
        while (!missing.isEmpty() && rest.hasNext()) {
            Entry file = rest.next();
            FileSchema schema = SchemaReader.attempt(() -> schemas.read(List.of(file)));
            if (schema != null) {
                schema.columns().stream()
                        .filter(column -> missing.remove(column.name()))
                        .forEach(found::add);
            }
        }
        return found;
    }

    /** Lists no more than is consumed. */
    private Stream<Entry> allFiles(FileSet files) {
        SerialWalk walk = new SerialWalk(files.unpartitioned().start(unfilteredWalk()));
        return Stream.generate(walk::next).takeWhile(Objects::nonNull).map(SerialWalk.Found::file);
    }

    private Walk unfilteredWalk() {
        return access.walk(PartitionFilter.of(Constraint.ALL));
    }
}
