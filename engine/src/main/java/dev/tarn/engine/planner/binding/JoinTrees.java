package dev.tarn.engine.planner.binding;

import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.calcite.sql.JoinType;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlNode;
import org.jspecify.annotations.Nullable;

/** The joins of a FROM clause, as they were written. */
final class JoinTrees {
    private JoinTrees() {}

    /** From left to right. */
    static List<SqlNode> tables(SqlNode from) {
        return from instanceof SqlJoin join
                ? Stream.concat(tables(join.getLeft()).stream(), tables(join.getRight()).stream())
                        .toList()
                : List.of(from);
    }

    /**
     * {@code a, (b JOIN c)} as {@code (a, b) JOIN c}. A comma binds loosely, yet an UNNEST or a LATERAL after it sees
     * what stands before it.
     *
     * @return null if no table there needs that, or if the rows would change
     */
    static @Nullable SqlJoin withCommaFirst(SqlJoin join, Predicate<SqlNode> seesLeft) {
        return join.getJoinType() == JoinType.COMMA
                        && join.getRight() instanceof SqlJoin right
                        && tables(right).stream().anyMatch(seesLeft)
                        && !padsLeft(right)
                ? with(right, with(join, join.getLeft(), right.getLeft()), right.getRight())
                : null;
    }

    static SqlJoin with(SqlJoin join, SqlNode left, SqlNode right) {
        return new SqlJoin(
                join.getParserPosition(),
                left,
                join.isNaturalNode(),
                join.getJoinTypeNode(),
                right,
                join.getConditionTypeNode(),
                join.getCondition());
    }

    private static boolean padsLeft(SqlNode from) {
        return from instanceof SqlJoin join && (join.getJoinType().generatesNullsOnLeft() || padsLeft(join.getLeft()));
    }
}
