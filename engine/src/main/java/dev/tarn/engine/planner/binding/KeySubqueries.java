package dev.tarn.engine.planner.binding;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.util.Litmus;

/**
 * The subqueries in the keys of one GROUP BY. Each rewriting of a query names its relations anew, so Calcite knows a key
 * in another clause only if that clause gets the key's own rewriting.
 */
final class KeySubqueries {
    private record Known(SqlNode written, SqlNode rewritten) {}

    private final UnaryOperator<SqlNode> rewriting;
    private final List<Known> known = new ArrayList<>();

    KeySubqueries(UnaryOperator<SqlNode> rewriting) {
        this.rewriting = rewriting;
    }

    /** Rewrites a subquery of a key. */
    SqlNode add(SqlNode query) {
        SqlNode rewritten = rewrite(query);
        known.add(new Known(query, rewritten));
        return rewritten;
    }

    SqlNode rewrite(SqlNode query) {
        return known.stream()
                .filter(key -> key.written().equalsDeep(query, Litmus.IGNORE))
                .map(Known::rewritten)
                .findFirst()
                .orElseGet(() -> rewriting.apply(query));
    }
}
