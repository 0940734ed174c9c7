package dev.tarn.engine.planner.binding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression.ColumnRef;
import java.nio.charset.Charset;
import java.util.List;
import org.apache.calcite.avatica.util.TimeUnit;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.SqlIntervalQualifier;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.type.AbstractSqlType;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Tarn's types in Calcite's terms. All are nullable; Calcite's NULL type stands for an operand that has none yet. */
final class CalciteTypes extends SqlTypeFactoryImpl {
    static final CalciteTypes FACTORY = new CalciteTypes();

    private CalciteTypes() {
        super(new RelDataTypeSystemImpl() {
            @Override
            public int getMaxPrecision(SqlTypeName name) {
                return name == SqlTypeName.DECIMAL ? Type.MAX_PRECISION : super.getMaxPrecision(name);
            }

            @Override
            public int getMaxScale(SqlTypeName name) {
                return name == SqlTypeName.DECIMAL ? Type.MAX_PRECISION : super.getMaxScale(name);
            }
        });
    }

    static RelDataType toCalcite(@Nullable Type type) {
        return FACTORY.createTypeWithNullability(
                type == null ? FACTORY.createSqlType(SqlTypeName.NULL) : FACTORY.create(type), true);
    }

    /** Null for the NULL type. */
    static @Nullable Type toTarn(RelDataType type) {
        if (type instanceof Opaque opaque) {
            return opaque.type;
        }
        SqlTypeName name = type.getSqlTypeName();
        return name == SqlTypeName.NULL ? null : toTarn(name, type.getPrecision(), type.getScale());
    }

    static Type toTarn(SqlTypeName name, int precision, int scale) {
        return switch (name) {
            case BOOLEAN, TINYINT, SMALLINT, INTEGER, BIGINT, REAL, DOUBLE, VARCHAR, DATE, TIME, TIMESTAMP ->
                Type.plain(Kind.valueOf(name.name()));
            case DECIMAL -> Type.decimal(precision, scale);
            case VARBINARY -> Type.BINARY;
            case TIMESTAMP_WITH_LOCAL_TIME_ZONE -> Type.TIMESTAMP_TZ;
            case INTERVAL_YEAR_MONTH -> Type.INTERVAL_YEAR_MONTH;
            case INTERVAL_DAY_SECOND -> Type.INTERVAL_DAY_SECOND;
            default -> throw TarnException.notSupported("values of type " + name);
        };
    }

    /** Stands for any expression of a type, to find out what a rule makes of it. */
    static Operand standIn(RelDataType calciteType) {
        Type type = toTarn(calciteType);
        return type == null ? Operand.untypedNull() : Operand.of(new ColumnRef(0, type));
    }

    @Override
    public Charset getDefaultCharset() {
        return UTF_8;
    }

    /** Decides the columns of set operations. */
    @Override
    public @Nullable RelDataType leastRestrictive(List<RelDataType> types, SqlTypeMappingRule rule) {
        if (types.get(0).isStruct()) {
            return leastRestrictiveStructuredType(types);
        }
        return toCalcite(
                Operand.commonType(types.stream().map(CalciteTypes::standIn).toList()));
    }

    private RelDataType create(Type type) {
        return switch (type.kind()) {
            case DECIMAL -> createSqlType(SqlTypeName.DECIMAL, type.precision(), type.scale());
            case BINARY -> createSqlType(SqlTypeName.VARBINARY);
            case TIMESTAMP_TZ ->
                type.zone() != null ? new Opaque(type) : createSqlType(SqlTypeName.TIMESTAMP_WITH_LOCAL_TIME_ZONE);
            case INTERVAL_YEAR_MONTH -> interval(TimeUnit.YEAR, TimeUnit.MONTH);
            case INTERVAL_DAY_SECOND -> interval(TimeUnit.DAY, TimeUnit.SECOND);
            case ARRAY, MAP, STRUCT -> new Opaque(type);
            case VARCHAR -> type.equals(Type.JSON) ? new Opaque(type) : createSqlType(SqlTypeName.VARCHAR);
            default -> createSqlType(SqlTypeName.valueOf(type.kind().name()));
        };
    }

    private RelDataType interval(TimeUnit from, TimeUnit to) {
        return createSqlIntervalType(new SqlIntervalQualifier(from, to, SqlParserPos.ZERO));
    }

    /** A type that Calcite only carries along, so that it neither flattens a struct nor converts its fields. */
    private static final class Opaque extends AbstractSqlType {
        private final Type type;

        Opaque(Type type) {
            super(SqlTypeName.OTHER, true, null);
            this.type = type;
            computeDigest();
        }

        /** Calcite takes types with equal text to be equal, so this leaves nothing out. */
        @Override
        protected void generateTypeString(StringBuilder text, boolean withDetail) {
            describe(type, text);
        }

        private static void describe(Type type, StringBuilder text) {
            text.append(type.kind())
                    .append(type.precision())
                    .append(',')
                    .append(type.scale())
                    .append(type.zone())
                    .append('(');
            for (Column child : type.children()) {
                describe(
                        child.type(),
                        text.append(child.name().length()).append(':').append(child.name()));
            }
            text.append(')');
        }
    }
}
