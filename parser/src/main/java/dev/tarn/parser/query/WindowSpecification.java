package dev.tarn.parser.query;

import java.util.List;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlOperator;
import org.apache.calcite.sql.SqlSyntax;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.jspecify.annotations.Nullable;

/**
 * The operator of what stands in the parentheses after OVER. Its operands are the lists of PARTITION BY and ORDER BY,
 * and a list of the frame's offsets. Calcite's own window has no GROUPS.
 */
public final class WindowSpecification extends SqlOperator {
    private final @Nullable String base;
    private final List<String> frame;

    private WindowSpecification(@Nullable String base, List<String> frame) {
        super("window " + base + " " + frame, SqlKind.OTHER, 0, 0, null, null, null);
        this.base = base;
        this.frame = frame;
    }

    public static SqlCall create(
            @Nullable String base,
            SqlNodeList partitionBy,
            SqlNodeList orderBy,
            List<String> frame,
            List<SqlNode> offsets,
            SqlParserPos position) {
        return new WindowSpecification(base, List.copyOf(frame))
                .createCall(position, partitionBy, orderBy, new SqlNodeList(offsets, position));
    }

    /** The named window that this one extends. */
    public @Nullable String base() {
        return base;
    }

    /** Nothing, or the unit, the start, the end and the exclusion, as in ROWS, PRECEDING, CURRENT_ROW, NO_OTHERS. */
    public List<String> frame() {
        return frame;
    }

    @Override
    public SqlSyntax getSyntax() {
        return SqlSyntax.FUNCTION;
    }
}
