package dev.tarn.engine;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A parsed statement, to be run any number of times with a value for each {@code ?}. */
public final class PreparedSql {
    private PreparedSql() {}

    /** Whether running it gives rows. */
    public boolean isQuery() {
        return false;
    }

    public int parameterCount() {
        return 0;
    }

    /** The type that each {@code ?} gets from its place in the statement, or VARCHAR where that gives none. */
    public List<Type> parameterTypes() {
        return List.of();
    }

    /** The columns that it gives for values of the {@link #parameterTypes}; none if it is no query. */
    public List<Column> columns() {
        return List.of();
    }

    /** The values are those of {@link JavaValues}. */
    public Result execute(@Nullable Object... parameters) {
        throw TarnException.notSupported("statements");
    }

    /** Stops the runs of this statement and their open results. Any thread may call it. */
    public void cancel() {}
}
