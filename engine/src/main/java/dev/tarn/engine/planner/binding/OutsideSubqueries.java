package dev.tarn.engine.planner.binding;

import static java.util.Objects.requireNonNull;

import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.util.SqlShuttle;
import org.jspecify.annotations.Nullable;

/** Rewrites an expression, and leaves the queries inside it alone: they have names of their own. */
class OutsideSubqueries extends SqlShuttle {
    /** Puts another expression in place of each unqualified name for which there is one. */
    static SqlNode replaceNames(SqlNode expression, Function<String, @Nullable SqlNode> replacement) {
        return requireNonNull(expression.accept(new OutsideSubqueries() {
            @Override
            public SqlNode visit(SqlIdentifier name) {
                SqlNode other = name.isSimple() ? replacement.apply(name.getSimple()) : null;
                return other instanceof SqlIdentifier
                        ? other.clone(name.getParserPosition())
                        : Objects.requireNonNullElse(other, name);
            }
        }));
    }

    @Override
    public @Nullable SqlNode visit(SqlCall call) {
        return call.isA(SqlKind.QUERY) ? call : super.visit(call);
    }
}
