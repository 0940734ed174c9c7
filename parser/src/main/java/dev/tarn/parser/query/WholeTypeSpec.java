package dev.tarn.parser.query;

import dev.tarn.core.type.Type;
import org.apache.calcite.sql.SqlBasicTypeNameSpec;
import org.apache.calcite.sql.SqlTypeNameSpec;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.util.Litmus;

/** The target of a cast that Calcite has no name for: a nested type, or JSON. */
public final class WholeTypeSpec extends SqlBasicTypeNameSpec {
    private final Type type;

    WholeTypeSpec(Type type, SqlParserPos position) {
        super(SqlTypeName.OTHER, position);
        this.type = type;
    }

    public Type type() {
        return type;
    }

    @Override
    public boolean equalsDeep(SqlTypeNameSpec other, Litmus litmus) {
        return other instanceof WholeTypeSpec that && type.equals(that.type);
    }
}
