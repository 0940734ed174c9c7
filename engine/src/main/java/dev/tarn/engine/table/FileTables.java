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
import dev.tarn.storage.text.InferredTypeException;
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
            boolean parquet = call.function() == FileCall.Function.BY_EXTENSION
                    ? isParquet(call.paths().get(0), finder)
                    : call.function() == FileCall.Function.READ_PARQUET;
            SchemaReader schemas = parquet
                    ? ParquetSchemaReader.of(options.others(), access.files(), context)
                    : CsvSchemaReader.of(options.others(), sampling, access.files(), context);
            return new FileBinder(finder, options, schemas).bind(use.namedColumns(), context.warnings());
        } catch (TarnException failure) {
            throw access.explain(failure);
        }
    }

    /**
     * Whether the statement should be bound and run again after this failure, with this same instance: a CSV column held
     * a value that its inferred type could not, and {@link #bind} now gives it a wider one. It is safe only if no row
     * has left the statement yet.
     */
    public boolean widenAfter(TarnException failure) {
        return failure instanceof InferredTypeException && sampling.end();
    }

    /**
     * Whether the statement should be bound again before the plan's rows are streamed to a caller. Rows cannot be taken
     * back, so types that came from samples of a CSV file are first checked against all of it.
     */
    public boolean widenBeforeStreaming(PlanNode plan) {
        return sampling.streamsFromSamples(plan) && sampling.end();
    }

    /** By the path's extension, or else by that of the first file in the folder or glob. */
    private boolean isParquet(String path, FileFinder finder) {
        StoredAs kind = StoredAs.ofFile(Locations.parse(path, workingDirectory).text());
        if (kind != StoredAs.HIVE_TEXT) {
            return kind == StoredAs.PARQUET;
        }
        Set<String> extensions = new HashSet<>(Extensions.PARQUET);
        extensions.addAll(List.of("csv", "tsv"));
        Location first = finder.resolve(extensions).firstFile().location();
        kind = StoredAs.ofFile(first.text());
        if (kind == StoredAs.HIVE_TEXT) {
            throw new TarnException(
                    ErrorCode.INVALID_QUERY,
                    "The name of " + first + " does not tell its format; call read_parquet or read_csv");
        }
        return kind == StoredAs.PARQUET;
    }
}
