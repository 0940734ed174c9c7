package dev.tarn.engine.planner.binding;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.calcite.config.NullCollation;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeField;
import org.apache.calcite.runtime.CalciteContextException;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.fun.SqlStdOperatorTable;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.util.SqlOperatorTables;
import org.apache.calcite.sql.util.SqlShuttle;
import org.apache.calcite.sql.validate.SelectScope;
import org.apache.calcite.sql.validate.SqlAbstractConformance;
import org.apache.calcite.sql.validate.SqlQualified;
import org.apache.calcite.sql.validate.SqlValidatorImpl;
import org.apache.calcite.sql.validate.SqlValidatorTable;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/** Calcite's validator, with Tarn's rules for aliases, stars and names, and errors that say what there is. */
final class Validator extends SqlValidatorImpl {
    /** Marks the names that had to be changed because Calcite finds columns by name. */
    private static final String REPEATED = "$repeated";

    private static final Pattern UNNAMED = Pattern.compile("EXPR\\$\\d+");
    private static final Pattern NOT_FOUND = Pattern.compile("(?s)(Column|Table) '(.*?)' not found.*");
    private static final int MAX_LISTED_COLUMNS = 50;

    private static final Config CONFIG = Config.DEFAULT
            .withIdentifierExpansion(true)
            .withCallRewrite(false)
            .withTypeCoercionEnabled(false)
            .withDefaultNullCollation(NullCollation.LAST)
            .withConformance(new SqlAbstractConformance() {
                @Override
                public boolean isGroupByOrdinal() {
                    return true;
                }
            });

    Validator(Relations relations) {
        // The validator itself writes a COALESCE for each column of USING.
        super(SqlOperatorTables.of(SqlStdOperatorTable.COALESCE), relations, CalciteTypes.FACTORY, CONFIG);
    }

    /** A name that is not yet taken, which {@link #outputNames} turns back into the given one. */
    static String distinctName(String name, Set<String> taken) {
        String distinct = taken.contains(Names.key(name)) ? name + REPEATED + taken.size() : name;
        taken.add(Names.key(distinct));
        return distinct;
    }

    List<String> outputNames(SqlNode validated) {
        List<String> names = new ArrayList<>();
        for (String name : getValidatedNodeType(validated).getFieldNames()) {
            String original = name.contains(REPEATED) ? name.substring(0, name.indexOf(REPEATED)) : name;
            names.add(UNNAMED.matcher(original).matches() ? BoundQuery.defaultName(names.size()) : original);
        }
        return names;
    }

    @Override
    protected void addToSelectList(
            List<SqlNode> list,
            Set<String> aliases,
            List<Map.Entry<String, RelDataType>> fields,
            SqlNode column,
            SelectScope scope,
            boolean includeSystemVars) {
        String name = requireNonNull(SqlValidatorUtil.alias(column));
        if (column instanceof SqlIdentifier id && isHidden(scope.fullyQualify(id), name)) {
            return;
        }
        Set<String> taken = new HashSet<>(aliases.size());
        aliases.forEach(alias -> taken.add(Names.key(alias)));
        String distinct = distinctName(name, taken);
        SqlNode item = distinct.equals(name) ? column : SqlValidatorUtil.addAlias(column, distinct);
        super.addToSelectList(list, aliases, fields, item, scope, includeSystemVars);
    }

    @Override
    protected void validateSelect(SqlSelect select, RelDataType targetRowType) {
        try {
            super.validateSelect(select, targetRowType);
        } catch (CalciteContextException e) {
            Matcher notFound = NOT_FOUND.matcher(SqlErrors.messageOf(e));
            if (!notFound.matches()) {
                throw e;
            }
            throw notFound.group(1).equals("Column")
                    ? SqlErrors.from(e, ErrorCode.COLUMN_NOT_FOUND, noColumn(notFound.group(2), select))
                    : noQualifier(e, notFound.group(2), select);
        }
    }

    @Override
    protected void validateGroupClause(SqlSelect select) {
        if (select.getGroup() != null) {
            select.setGroupBy((SqlNodeList) withAliasesResolved(select.getGroup(), select));
        }
        super.validateGroupClause(select);
    }

    @Override
    protected void validateHavingClause(SqlSelect select) {
        if (select.getHaving() != null) {
            SqlNode having = withAliasesResolved(select.getHaving(), select);
            select.setHaving(expand(having, getHavingScope(select)));
        }
        super.validateHavingClause(select);
    }

    /** In ORDER BY an alias comes before a column of that name, but not inside an aggregate. */
    @Override
    protected void validateOrderList(SqlSelect select) {
        if (select.getOrderList() != null) {
            select.setOrderBy((SqlNodeList) select.getOrderList().accept(new OutsideSubqueries() {
                @Override
                public @Nullable SqlNode visit(SqlCall call) {
                    return call.getOperator().isAggregator() || call.getKind() == SqlKind.FILTER
                            ? expand(call, getWhereScope(select))
                            : super.visit(call);
                }
            }));
        }
        super.validateOrderList(select);
    }

    /** In GROUP BY and HAVING a name is an alias only if no column has it. */
    private SqlNode withAliasesResolved(SqlNode clause, SqlSelect select) {
        Set<String> columns = new HashSet<>();
        inputFields(select).forEach(field -> columns.add(Names.key(field.getName())));
        return requireNonNull(clause.accept(new OutsideSubqueries() {
            @Override
            public SqlNode visit(SqlIdentifier name) {
                if (name.isSimple() && !columns.contains(Names.key(name.getSimple()))) {
                    for (SqlNode item : select.getSelectList()) {
                        if (name.getSimple().equalsIgnoreCase(SqlValidatorUtil.alias(item))) {
                            return SqlUtil.stripAs(item);
                        }
                    }
                }
                return name;
            }
        }));
    }

    private static boolean isHidden(SqlQualified column, String name) {
        SqlValidatorTable table = column.namespace == null ? null : column.namespace.getTable();
        Relations.Source source = table == null ? null : table.unwrap(Relations.Source.class);
        return source != null && source.hides(name);
    }

    private List<RelDataTypeField> inputFields(SqlSelect select) {
        return requireNonNull(getRawSelectScope(select)).getChildren().stream()
                .flatMap(relation -> relation.getRowType().getFieldList().stream())
                .toList();
    }

    private String noColumn(String name, SqlSelect select) {
        List<String> columns = inputFields(select).stream()
                .map(RelDataTypeField::getName)
                .filter(column ->
                        !column.contains(REPEATED) && !UNNAMED.matcher(column).matches())
                .distinct()
                .toList();
        String missing = "There is no column '" + name + "'";
        if (columns.isEmpty()) {
            return missing + ". Text goes in single quotes";
        }
        return missing + ". There are: "
                + String.join(", ", Util.first(columns, Math.min(columns.size(), MAX_LISTED_COLUMNS)))
                + (columns.size() > MAX_LISTED_COLUMNS ? ", ..." : "");
    }

    private TarnException noQualifier(CalciteContextException failure, String name, SqlSelect select) {
        boolean isStruct = inputFields(select).stream()
                .anyMatch(field -> field.getName().equalsIgnoreCase(name)
                        && field.getType().getSqlTypeName() == SqlTypeName.OTHER);
        return isStruct
                ? SqlErrors.from(
                        failure, ErrorCode.NOT_SUPPORTED, "Tarn does not support nested values, such as '" + name + "'")
                : SqlErrors.from(failure, ErrorCode.TABLE_NOT_FOUND, "FROM has no table or alias '" + name + "'");
    }

    private static class OutsideSubqueries extends SqlShuttle {
        @Override
        public @Nullable SqlNode visit(SqlCall call) {
            return call.isA(SqlKind.QUERY) ? call : super.visit(call);
        }
    }
}
