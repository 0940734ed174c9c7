package dev.tarn.engine.table;

import dev.tarn.core.type.Column;
import dev.tarn.execution.expression.Expression;
import java.util.List;
import java.util.Set;

/** What the query around a {@link FileCall} asks of it, as far as that can be told before its columns are known. */
public interface FileUse {
    /**
     * Conjuncts that are TRUE for every row that the query needs, over the given partition keys by position. A part of
     * the WHERE clause that names anything else, or is not valid for these types, counts as TRUE, also inside an OR; so
     * an empty list is always right. Called on the binding thread, once for each list of keys that is tried.
     */
    List<Expression> filters(List<Column> keys);

    /**
     * The names, in lower case, that the query may mean as columns of the call. One that the surviving files lack is
     * looked for in the pruned ones, so aliases and the columns of other tables are best left out.
     */
    Set<String> namedColumns();
}
