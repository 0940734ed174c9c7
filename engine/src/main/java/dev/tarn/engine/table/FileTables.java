package dev.tarn.engine.table;

import dev.tarn.core.TarnException;
import dev.tarn.execution.context.QueryContext;
import dev.tarn.execution.plan.Table;
import dev.tarn.projection.Location;

/**
 * Binds the read functions for one run of one statement. The tables that it gives hold what binding saw of the file
 * system, so a plan that contains one is made anew for each run, with a new instance.
 */
public final class FileTables {
    private final QueryContext context;
    private final Location workingDirectory;

    public FileTables(QueryContext context, Location workingDirectory) {
        this.context = context;
        this.workingDirectory = workingDirectory;
    }

    public Table bind(FileCall call, FileUse use) {
        throw TarnException.notSupported("the read functions");
    }

    /**
     * Whether the statement should be bound and run again after this failure, with this same instance: a CSV column held
     * a value that its inferred type could not, and {@link #bind} now gives it a wider one. It is safe only if no row
     * has left the statement yet.
     */
    public boolean widenAfter(TarnException failure) {
        return false;
    }
}
