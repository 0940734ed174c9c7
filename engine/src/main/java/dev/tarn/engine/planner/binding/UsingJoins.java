package dev.tarn.engine.planner.binding;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.apache.calcite.sql.JoinConditionType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.validate.DelegatingScope;
import org.apache.calcite.sql.validate.ListScope;
import org.apache.calcite.sql.validate.SqlMoniker;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Keeps the merged columns of a query's USING and NATURAL joins known to its subqueries, once those joins have ON. */
final class UsingJoins {
    private final IdentityHashMap<SqlJoin, List<String>> names = new IdentityHashMap<>();

    void remember(SqlJoin join, List<String> merged) {
        names.put(join, merged);
    }

    @Nullable
    List<String> namesOf(SqlJoin join) {
        return names.get(join);
    }

    /** What an unqualified name means in a scope, if that is a merged column. */
    @Nullable
    SqlNode merged(String name, SqlValidatorScope scope) {
        if (scope instanceof ListScope tables && offers(tables, name)) {
            SqlNode around = scope.getNode() instanceof SqlSelect select ? select.getFrom() : scope.getNode();
            SqlNode from = joinOf(around, aliasesOf(tables));
            return merges(from) ? new FromColumns(from, tables, this).merged(name) : null;
        }
        return scope instanceof DelegatingScope nested ? merged(name, nested.getParent()) : null;
    }

    private static List<String> aliasesOf(ListScope tables) {
        List<SqlMoniker> nearestFirst = new ArrayList<>();
        tables.findAliases(nearestFirst);
        return nearestFirst.stream()
                .limit(tables.getChildren().size())
                .map(alias -> alias.getFullyQualifiedNames().get(0))
                .toList();
    }

    private static boolean offers(ListScope tables, String name) {
        return tables.getChildren().stream()
                .anyMatch(table -> table.getRowType().getField(name, false, false) != null);
    }

    /** The part of a FROM clause that joins just these tables. A LATERAL subquery sees only such a part. */
    private static @Nullable SqlNode joinOf(@Nullable SqlNode from, List<String> aliases) {
        if (!(from instanceof SqlJoin join)) {
            return null;
        }
        if (JoinTrees.tables(join).stream()
                .map(SqlValidatorUtil::alias)
                .toList()
                .equals(aliases)) {
            return join;
        }
        SqlNode left = joinOf(join.getLeft(), aliases);
        return left != null ? left : joinOf(join.getRight(), aliases);
    }

    private boolean merges(@Nullable SqlNode from) {
        return from instanceof SqlJoin join
                && (names.containsKey(join)
                        || join.isNatural()
                        || join.getConditionType() == JoinConditionType.USING
                        || merges(join.getLeft())
                        || merges(join.getRight()));
    }
}
