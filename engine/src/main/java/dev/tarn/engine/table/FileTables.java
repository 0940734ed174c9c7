package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.memory.Arena;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.plan.PlanNode;
import dev.tarn.execution.plan.Table;
import dev.tarn.execution.scan.FileAccess;
import dev.tarn.projection.Extensions;
import dev.tarn.projection.Location;
import dev.tarn.projection.Locations;
import dev.tarn.storage.table.StoredAs;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Binds the read functions for one run of one statement. Their columns come from the files as they are now, so a plan
 * that contains one is made anew for each run, with a new instance.
 */
public final class FileTables {
    private final QueryContext context;
    private final Location workingDirectory;
    private final Sampling sampling = new Sampling();

    public FileTables(QueryContext context, Location workingDirectory) {
        this.context = context;
        this.workingDirectory = workingDirectory;
    }

    public Table bind(FileCall call, FileUse use) {
        FileOptions options = FileOptions.of(call.options());
        FileAccess access = FileAccess.forBinding(context);
        try (Arena arena = new Arena(context.memory())) {
            FileFinder finder = new FileFinder(call.paths(), workingDirectory, options, use, access, context, arena);
            SchemaReader schemas = switch (call.function() == FileCall.Function.BY_EXTENSION
                    ? functionFor(call.paths().get(0), finder)
                    : call.function()) {
                case READ_PARQUET -> ParquetSchemaReader.of(options.others(), access.files(), context);
                case READ_JSON -> TextSchemaReader.json(options.others(), sampling, access.files(), context);
                default -> TextSchemaReader.csv(options.others(), sampling, access.files(), context);
            };
            return new FileBinder(finder, options, schemas).bind(use.namedColumns(), context.warnings());
        } catch (TarnException failure) {
            throw access.explain(failure);
        }
    }

    /**
     * Whether the statement should be bound and run again after this failure, with this same instance: samples of a
     * text file missed a type or a key, and {@link #bind} now examines all of it. It is safe only if no row
     * has left the statement yet.
     */
    public boolean widenAfter(TarnException failure) {
        return sampling.mayHaveCaused(failure) && sampling.end();
    }

    /**
     * Whether the statement should be bound again before the plan's rows are streamed to a caller. Rows cannot be taken
     * back, so types that came from samples of a text file are first checked against all of it.
     */
    public boolean widenBeforeStreaming(PlanNode plan) {
        return sampling.streamsFromSamples(plan) && sampling.end();
    }

    /** Whether a statement that only lists columns should be bound again. No reader would notice a missing one. */
    public boolean widenBeforeDescribing() {
        return sampling.mayLackColumns() && sampling.end();
    }

    /** By the path's extension, or else by that of the first file in the folder or glob. */
    private FileCall.Function functionFor(String path, FileFinder finder) {
        String name = Locations.parse(path, workingDirectory).text();
        if (StoredAs.ofFile(name) == StoredAs.HIVE_TEXT) {
            Set<String> extensions = new HashSet<>(Extensions.PARQUET);
            extensions.addAll(Extensions.JSON);
            extensions.addAll(List.of("csv", "tsv"));
            name = finder.resolve(extensions).firstFile().location().text();
        }
        return switch (StoredAs.ofFile(name)) {
            case PARQUET -> FileCall.Function.READ_PARQUET;
            case CSV, TSV -> FileCall.Function.READ_CSV;
            case JSON -> FileCall.Function.READ_JSON;
            default ->
                throw new TarnException(
                        ErrorCode.INVALID_QUERY,
                        "The name of " + name + " does not tell its format; call read_parquet, read_csv or read_json");
        };
    }
}
