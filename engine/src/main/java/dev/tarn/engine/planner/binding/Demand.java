package dev.tarn.engine.planner.binding;

import dev.tarn.core.type.Column;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.engine.table.FileUse;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.ColumnRef;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the queries around a relation ask of it, as far as their text shows. It lets a read function prune early. */
interface Demand extends FileUse {
    Demand NONE = new Demand() {
        @Override
        public List<Expression> conjuncts(Function<String, @Nullable Operand> columns) {
            return List.of();
        }

        @Override
        public Set<String> namedColumns() {
            return Set.of();
        }
    };

    /** Conditions that every needed row meets, on the columns for whose names there is an operand. */
    List<Expression> conjuncts(Function<String, @Nullable Operand> columns);

    @Override
    default List<Expression> filters(List<Column> keys) {
        return conjuncts(name -> {
            int index = Column.indexOf(keys, name);
            return index < 0
                    ? null
                    : Operand.of(new ColumnRef(index, keys.get(index).type()));
        });
    }
}
