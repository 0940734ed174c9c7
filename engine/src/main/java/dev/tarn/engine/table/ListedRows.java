package dev.tarn.engine.table;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.plan.PlanNode;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows that a statement has computed itself, as a plan. */
public final class ListedRows {
    private final List<Column> columns;
    private final List<List<Expression>> rows = new ArrayList<>();

    public ListedRows(List<Column> columns) {
        this.columns = columns;
    }

    public static List<Column> textColumns(String... names) {
        return Stream.of(names).map(name -> new Column(name, Type.VARCHAR)).toList();
    }

    /** A String for each VARCHAR, and a single value for any other column. */
    public void add(@Nullable Object... values) {
        List<Expression> row = new ArrayList<>(values.length);
        for (Object value : values) {
            row.add(new Literal(
                    value instanceof String text ? Bytes.of(text) : value,
                    columns.get(row.size()).type()));
        }
        rows.add(row);
    }

    public PlanNode plan() {
        return new PlanNode.Values(Column.types(columns), rows);
    }
}
