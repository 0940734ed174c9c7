package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.Warnings;
import dev.tarn.core.domain.Constraint;
import dev.tarn.core.type.Column;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.plan.Table;
import dev.tarn.parser.Statement;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Location;
import dev.tarn.projection.PartitionFilter;
import dev.tarn.projection.PartitionLayout;
import dev.tarn.projection.Walk;
import dev.tarn.projection.discovered.DiscoveredLayout;
import dev.tarn.projection.source.PartitionSources;
import dev.tarn.projection.walk.SerialWalk;
import dev.tarn.storage.catalog.QualifiedName;
import dev.tarn.storage.format.FileFormat;
import dev.tarn.storage.format.WriteFormat;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A declared table, which has been checked. */
public final class TableDefinition implements Relation {
    private final QualifiedName name;
    private final Statement.CreateTable declaration;
    private final Location location;
    private final PartitionLayout layout;
    private final TableFormat format;
    private final Table table;

    /** Fails, naming the table and the column or property, unless the declaration is valid. */
    TableDefinition(
            QualifiedName name,
            Statement.CreateTable declaration,
            Location location,
            Location workingDirectory,
            QueryContext context) {
        this.name = name;
        this.declaration = declaration;
        this.location = location;
        FileFormat reading;
        try {
            checkColumns(declaration);
            checkFolder(declaration, location, context);
            this.format =
                    TableFormat.of(declaration.format(), declaration.properties(), declaration.location() == null);
            reading = format.reading();
        } catch (TarnException failure) {
            throw about(name, failure);
        }
        this.layout = PartitionSources.declared(
                name.toString(),
                location,
                declaration.partitionColumns(),
                declaration.properties(),
                workingDirectory,
                context.zonedNow(),
                context.warnings());
        this.table = new Table(name.toString(), declaration.columns(), layout, reading);
    }

    @Override
    public QualifiedName name() {
        return name;
    }

    public List<Column> dataColumns() {
        return declaration.columns();
    }

    public List<Column> partitionColumns() {
        return layout.columns();
    }

    public Location location() {
        return location;
    }

    /** Whether the catalog chose the location, and deletes the files with the table. */
    public boolean managed() {
        return declaration.location() == null;
    }

    public PartitionLayout layout() {
        return layout;
    }

    /** What a scan of this table reads. */
    public Table table() {
        return table;
    }

    /** The format in which an INSERT writes, so that the table reads the rows back. */
    public WriteFormat writeFormat(QueryContext context) {
        try {
            return format.writing(() -> anyFile(context));
        } catch (TarnException failure) {
            throw about(name, failure);
        }
    }

    Statement.CreateTable declaration() {
        return declaration;
    }

    static TarnException about(QualifiedName table, TarnException failure) {
        return new TarnException(failure.code(), "Table '" + table + "': " + failure.getMessage(), failure);
    }

    /** It looks below the root with no regard to partitions, since a projection may be unable to list them. */
    private @Nullable Entry anyFile(QueryContext context) {
        Walk walk = new Walk(
                context.files(), PartitionFilter.of(Constraint.ALL), context.zonedNow(), new Warnings(), 1, -1);
        SerialWalk.Found found =
                new SerialWalk(new DiscoveredLayout(layout.roots().get(0), List.of()).start(walk)).next();
        return found == null ? null : found.file();
    }

    private static void checkColumns(Statement.CreateTable declaration) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        for (Column column : declaration.columns()) {
            if (!names.add(column.name())) {
                throw invalid("the column '" + column.name() + "' is declared twice");
            }
        }
        for (Column key : declaration.partitionColumns()) {
            if (!names.add(key.name())) {
                throw invalid("the column '" + key.name()
                        + "' is declared twice; a partition column stands only in PARTITIONED BY, and once");
            }
            if (!KeyTypes.canBeKey(key.type())) {
                throw invalid("the partition column '" + key.name() + "' cannot be of the type " + key.type()
                        + "; use a string, a number, a BOOLEAN, a date or a time");
            }
        }
        if (names.contains(Table.PATH.name())) {
            throw invalid("the name '" + Table.PATH.name() + "' belongs to a hidden column; choose another");
        }
    }

    private static void checkFolder(Statement.CreateTable declaration, Location location, QueryContext context) {
        if (!declaration.partitionColumns().isEmpty() && isFile(location, context)) {
            throw new TarnException(
                    ErrorCode.INVALID_LOCATION,
                    "the location " + location
                            + " is a file, but a partitioned table needs the folder above its partitions");
        }
    }

    /** A table can be defined over a location that is out of reach, and no store is asked. Its first scan says so. */
    private static boolean isFile(Location location, QueryContext context) {
        if (context.files().isRemote(location)) {
            return false;
        }
        try {
            Entry entry = context.files().find(location);
            return entry != null && !entry.isFolder();
        } catch (TarnException outOfReach) {
            return false;
        }
    }

    private static TarnException invalid(String problem) {
        return new TarnException(ErrorCode.INVALID_TABLE_DEFINITION, problem);
    }
}
