package dev.tarn.engine.planner;

import dev.tarn.core.TarnException;
import org.apache.calcite.sql.SqlNode;

/** Plans the queries of one run of one statement. */
public final class QueryPlanner {
    /** Leaves the tree as it is. */
    public PlannedQuery plan(SqlNode query) {
        throw TarnException.notSupported("queries");
    }
}
