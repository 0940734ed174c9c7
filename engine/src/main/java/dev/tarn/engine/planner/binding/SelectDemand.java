package dev.tarn.engine.planner.binding;

import static java.util.Objects.requireNonNull;

import dev.tarn.core.TarnException;
import dev.tarn.engine.planner.rules.Predicates;
import dev.tarn.engine.planner.typing.Logic;
import dev.tarn.engine.planner.typing.Operand;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expressions;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlIdentifier;
import org.apache.calcite.sql.SqlJoin;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.SqlLambda;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUtil;
import org.apache.calcite.sql.parser.SqlParserPos;
import org.apache.calcite.sql.validate.SqlValidatorUtil;
import org.apache.calcite.util.Util;
import org.jspecify.annotations.Nullable;

/**
 * What one SELECT asks of one relation in its FROM.
 *
 * @param select as it was written
 * @param rewritten the same with its expressions rewritten
 * @param joinConditions the rewritten ON clauses that drop the relation's rows if they fail
 * @param isPadded whether an outer join can put NULLs in the relation's place, so that later clauses say nothing of it
 * @param outer what is asked of the SELECT's own rows
 */
record SelectDemand(
        SqlSelect select,
        SqlSelect rewritten,
        List<SqlNode> joinConditions,
        boolean isPadded,
        String alias,
        Demand outer)
        implements Demand {
    private static final Set<SqlKind> SEVERAL_GROUPINGS =
            Set.of(SqlKind.ROLLUP, SqlKind.CUBE, SqlKind.GROUPING_SETS, SqlKind.GROUP_BY_DISTINCT);

    @Override
    public List<Expression> conjuncts(Function<String, @Nullable Operand> columns) {
        Function<SqlIdentifier, @Nullable Operand> own =
                name -> mayBeOwn(name) ? columns.apply(Util.last(name.names)) : null;
        List<Expression> conjuncts = new ArrayList<>();
        joinConditions.forEach(condition -> conjuncts.addAll(conjunctsOf(condition, own)));
        if (isPadded) {
            return conjuncts;
        }
        conjuncts.addAll(conjunctsOf(rewritten.getWhere(), own));
        if (hasSingleGrouping()) {
            conjuncts.addAll(conjunctsOf(rewritten.getHaving(), own));
            if (select.getFetch() == null && select.getOffset() == null) {
                conjuncts.addAll(outer.conjuncts(output ->
                        valueOf(output, name -> WindowClauses.keepsApart(select, name) ? own.apply(name) : null)));
            }
        }
        return conjuncts;
    }

    @Override
    public Set<String> namedColumns() {
        Set<String> names = new HashSet<>();
        if (hasStar()) {
            names.addAll(outer.namedColumns());
        }
        Stream.of(select.getGroup(), select.getHaving(), select.getOrderList())
                .forEach(clause -> collect(clause, false, names));
        select.getSelectList().stream().filter(WindowClauses::isQualify).forEach(item -> collect(item, false, names));
        for (SqlNode item : select.getSelectList()) {
            if (item.getKind() == SqlKind.AS) {
                names.remove(Names.key(requireNonNull(SqlValidatorUtil.alias(item))));
            }
        }
        select.getSelectList().stream()
                .filter(item -> !WindowClauses.isQualify(item))
                .forEach(item -> collect(item, false, names));
        collect(select.getWhere(), false, names);
        names.removeAll(unnestedNames(select.getFrom()));
        collectFromJoins(select.getFrom(), names);
        return names;
    }

    private boolean mayBeOwn(SqlIdentifier name) {
        return name.isSimple()
                || (name.names.size() > 1
                        && !name.isStar()
                        && name.names.get(name.names.size() - 2).equalsIgnoreCase(alias));
    }

    /** Whether no row is in two groups, so that a condition on the keys drops it with its group. */
    private boolean hasSingleGrouping() {
        SqlNodeList keys = select.getGroup();
        return keys == null || keys.stream().noneMatch(key -> key.isA(SEVERAL_GROUPINGS));
    }

    /** What the select list gives under a name, if the relation's own columns tell that. */
    private @Nullable Operand valueOf(String output, Function<SqlIdentifier, @Nullable Operand> own) {
        boolean isUnderStar = false;
        for (SqlNode item : rewritten.getSelectList()) {
            if (item instanceof SqlIdentifier star && star.isStar()) {
                isUnderStar |= star.names.size() == 1 || star.names.get(0).equalsIgnoreCase(alias);
            } else if (output.equalsIgnoreCase(SqlValidatorUtil.alias(item))) {
                return ScalarOperator.bind(SqlUtil.stripAs(item), own);
            }
        }
        return isUnderStar ? own.apply(new SqlIdentifier(output, SqlParserPos.ZERO)) : null;
    }

    private static List<Expression> conjunctsOf(
            @Nullable SqlNode condition, Function<SqlIdentifier, @Nullable Operand> columns) {
        return condition == null ? List.of() : Expressions.conjuncts(implied(condition, columns));
    }

    private boolean hasStar() {
        return select.getSelectList().stream().anyMatch(item -> item instanceof SqlIdentifier name && name.isStar());
    }

    /** The condition with TRUE in place of each part that cannot be judged from the columns. */
    private static Expression implied(SqlNode condition, Function<SqlIdentifier, @Nullable Operand> columns) {
        if (condition instanceof SqlCall call) {
            boolean isAnd = call.getOperator().equals(ScalarOperator.AND);
            if (isAnd || call.getOperator().equals(ScalarOperator.OR)) {
                List<Expression> terms = call.getOperandList().stream()
                        .map(term -> implied(term, columns))
                        .toList();
                return isAnd ? Predicates.and(terms) : Predicates.or(terms);
            }
        }
        try {
            Operand operand = ScalarOperator.bind(condition, columns);
            Expression bound = operand == null ? Expressions.TRUE : Logic.condition(operand);
            return Expressions.isDeterministic(bound) ? bound : Expressions.TRUE;
        } catch (TarnException notForTheseTypes) {
            return Expressions.TRUE;
        }
    }

    private void collectFromJoins(@Nullable SqlNode from, Set<String> names) {
        if (from instanceof SqlJoin join) {
            collectFromJoins(join.getLeft(), names);
            collectFromJoins(join.getRight(), names);
            collect(join.getCondition(), false, names);
        } else if (from != null && Unnests.isUnnest(from)) {
            collect(from, false, names);
        }
    }

    /** The names that the clause gives to the columns of its UNNESTs. */
    private static List<String> unnestedNames(@Nullable SqlNode from) {
        if (from instanceof SqlJoin join) {
            return Stream.of(join.getLeft(), join.getRight())
                    .flatMap(side -> unnestedNames(side).stream())
                    .toList();
        }
        return from instanceof SqlCall named && named.getKind() == SqlKind.AS && Unnests.isUnnest(named)
                ? SqlIdentifier.simpleNames(Util.skip(named.getOperandList(), 2)).stream()
                        .map(Names::key)
                        .toList()
                : List.of();
    }

    private void collect(@Nullable SqlNode node, boolean inSubquery, Set<String> names) {
        if (node instanceof SqlIdentifier name) {
            if (mayBeOwn(name) && !(inSubquery && name.isSimple())) {
                names.add(Names.key(Util.last(name.names)));
            } else if (name.names.size() > 2 && name.names.get(0).equalsIgnoreCase(alias)) {
                names.add(Names.key(name.names.get(1)));
            }
        } else if (node instanceof SqlLambda lambda) {
            Set<String> inBody = new HashSet<>();
            collect(lambda.getExpression(), inSubquery, inBody);
            SqlIdentifier.simpleNames(lambda.getParameters()).forEach(parameter -> inBody.remove(Names.key(parameter)));
            names.addAll(inBody);
        } else if (node instanceof SqlNodeList list) {
            list.forEach(element -> collect(element, inSubquery, names));
        } else if (node instanceof SqlCall call && call.isA(Set.of(SqlKind.AS, SqlKind.DOT))) {
            collect(call.operand(0), inSubquery, names);
        } else if (node instanceof SqlCall call) {
            call.getOperandList().forEach(operand -> collect(operand, inSubquery || call.isA(SqlKind.QUERY), names));
        }
    }
}
