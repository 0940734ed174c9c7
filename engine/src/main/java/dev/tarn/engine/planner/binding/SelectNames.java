package dev.tarn.engine.planner.binding;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.ErrorCode;
import dev.tarn.engine.planner.binding.FromColumns.Offered;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.jspecify.annotations.Nullable;

/** Settles what Tarn's own rules say of the names in a SELECT, before Calcite resolves the rest. */
final class SelectNames {
    /** Marks the names that had to be changed because Calcite finds columns by name. */
    private static final String REPEATED = "$repeated";

    private final FromColumns columns;
    private final List<SqlNode> items = new ArrayList<>();
    private final Set<String> taken = new HashSet<>();

    /** The output columns, by their names in lower case. */
    private final Map<String, List<SqlNode>> outputs = new HashMap<>();

    private SelectNames(FromColumns columns) {
        this.columns = columns;
    }

    /** Expands stars, names every output column, and resolves aliases and the merged columns of joins. */
    static void resolve(SqlSelect select, FromColumns columns) {
        select.getSelectList().forEach(item -> columns.checkUnambiguous(SqlUtil.stripAs(item)));
        Stream.of(select.getWhere(), select.getGroup(), select.getHaving()).forEach(columns::checkUnambiguous);
        SelectNames names = new SelectNames(columns);
        select.getSelectList().forEach(names::addItem);
        select.setSelectList(new SqlNodeList(names.items, select.getSelectList().getParserPosition()));
        if (select.getWhere() != null) {
            // Calcite would take time cubic in the number of tables to qualify these names.
            select.setWhere(OutsideSubqueries.replaceNames(select.getWhere(), columns::find));
        }
        if (select.getGroup() != null) {
            select.setGroupBy((SqlNodeList) names.columnsFirst(select.getGroup()));
        }
        if (select.getHaving() != null) {
            select.setHaving(names.columnsFirst(select.getHaving()));
        }
        if (select.getOrderList() != null) {
            select.setOrderBy((SqlNodeList) names.outputsFirst(select.getOrderList()));
        }
    }

    /** A name that is not yet taken, which {@link #original} turns back into the given one. */
    static String distinct(String name, Set<String> taken) {
        String distinct = taken.contains(Names.key(name)) ? name + REPEATED + taken.size() : name;
        taken.add(Names.key(distinct));
        return distinct;
    }

    static String original(String name) {
        return name.contains(REPEATED) ? name.substring(0, name.indexOf(REPEATED)) : name;
    }

    private void addItem(SqlNode item) {
        if (WindowClauses.isQualify(item)) {
            add(WindowClauses.QUALIFY, columnsFirst(SqlUtil.stripAs(item)));
            return;
        }
        if (!(item instanceof SqlIdentifier star && star.isStar())) {
            String name =
                    Objects.requireNonNullElse(SqlValidatorUtil.alias(item), BoundQuery.defaultName(items.size()));
            add(
                    name,
                    OuterColumn.hideIn(
                            OutsideSubqueries.replaceNames(SqlUtil.stripAs(item), columns::merged), columns));
            return;
        }
        List<Offered> offered = star.names.size() == 1 ? columns.all() : columns.of(star.names.get(0));
        if (offered == null) {
            throw SqlErrors.at(star, ErrorCode.TABLE_NOT_FOUND, SqlErrors.noTable(star.names.get(0)));
        }
        if (offered.isEmpty()) {
            throw SqlErrors.at(star, ErrorCode.INVALID_QUERY, "* has no columns to select here");
        }
        offered.stream()
                .filter(column -> !column.name().equals(WindowClauses.QUALIFY))
                .forEach(column -> add(column.name(), column.value().clone(star.getParserPosition())));
    }

    private void add(String name, SqlNode value) {
        outputs.computeIfAbsent(Names.key(name), key -> new ArrayList<>()).add(value);
        items.add(SqlValidatorUtil.addAlias(value, distinct(name, taken)));
    }

    /** In GROUP BY, HAVING and QUALIFY, and inside an aggregate, a name means an output column only if FROM has none of it. */
    private SqlNode columnsFirst(SqlNode clause) {
        SqlNode resolved = OutsideSubqueries.replaceNames(clause, name -> {
            List<SqlNode> named = outputs.get(Names.key(name));
            return columns.has(name) || named == null ? columns.merged(name) : named.get(0);
        });
        return OuterColumn.hideIn(resolved, columns);
    }

    /** In ORDER BY an output column comes first. Calcite sees to that, so what else a name means is spelled out. */
    private SqlNode outputsFirst(SqlNode clause) {
        return requireNonNull(clause.accept(new OutsideSubqueries() {
            @Override
            public @Nullable SqlNode visit(SqlCall call) {
                return call.getOperator().isAggregator() || call.getKind() == SqlKind.FILTER
                        ? OutsideSubqueries.replaceNames(call, columns::find)
                        : super.visit(call);
            }

            @Override
            public SqlNode visit(SqlIdentifier name) {
                List<SqlNode> named = name.isSimple() ? outputs.get(Names.key(name.getSimple())) : null;
                if (named == null) {
                    columns.checkUnambiguous(name);
                    return OutsideSubqueries.replaceNames(name, columns::merged);
                }
                if (named.size() > 1
                        && named.stream()
                                        .map(SelectNames.this::meaning)
                                        .distinct()
                                        .count()
                                > 1) {
                    throw SqlErrors.at(
                            name,
                            ErrorCode.INVALID_QUERY,
                            "Several output columns are named '" + name + "'. Rename one with AS");
                }
                return name;
            }
        }));
    }

    /** Equal for two spellings of one column. */
    private Object meaning(SqlNode value) {
        SqlNode qualified = OutsideSubqueries.replaceNames(value, columns::find);
        return qualified instanceof SqlIdentifier name ? Names.key(name.names.toString()) : qualified;
    }
}
