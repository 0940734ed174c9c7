package dev.tarn.engine.script.random;

import static dev.tarn.engine.script.random.Sort.ARRAY;
import static dev.tarn.engine.script.random.Sort.BOOLEAN;
import static dev.tarn.engine.script.random.Sort.DATE;
import static dev.tarn.engine.script.random.Sort.DECIMAL;
import static dev.tarn.engine.script.random.Sort.DOUBLE;
import static dev.tarn.engine.script.random.Sort.EVENTS;
import static dev.tarn.engine.script.random.Sort.INT;
import static dev.tarn.engine.script.random.Sort.LONG;
import static dev.tarn.engine.script.random.Sort.MAP;
import static dev.tarn.engine.script.random.Sort.STRUCT;
import static dev.tarn.engine.script.random.Sort.TEXT;
import static dev.tarn.engine.script.random.Sort.TIMESTAMP;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A call or an operator in both dialects, with {@code $1} for its first argument. None fails on the tables' values. */
record Form(Sort result, String tarn, String duckDb, List<Sort> arguments) {
    private static final Pattern ARGUMENT = Pattern.compile("\\$(\\d)");

    private static final List<Form> FUNCTIONS = List.of(
            form(INT, "($1 + $2)", INT, INT),
            form(INT, "($1 - $2)", INT, INT),
            form(INT, "(CAST($1 AS BIGINT) * $2 % 50)", INT, INT),
            form(INT, "($1 / 3)", INT),
            form(INT, "($1 % 4)", INT),
            form(INT, "CASE WHEN $2 <> 0 THEN $1 / $2 END", INT, INT),
            form(INT, "abs($1)", INT),
            form(INT, "($1 % 7)", LONG),
            form(INT, "CAST(try_cast($1 AS SMALLINT) AS INTEGER)", LONG),
            form(INT, "CASE WHEN $1 BETWEEN -99 AND 99 THEN CAST($1 AS INTEGER) END", DECIMAL),
            form(INT, "CAST($1 AS INTEGER)", BOOLEAN),
            form(INT, "length($1)", TEXT),
            form(INT, "strpos($1, $2)", TEXT, TEXT),
            form(INT, "month($1)", DATE),
            form(INT, "hour($1)", TIMESTAMP),
            form(INT, "date_diff('day', $1, $2)", DATE, DATE),
            form(INT, "cardinality($1)", ARRAY).inDuckDb("len($1)"),
            form(INT, "element_at($1, 2)", ARRAY).inDuckDb("list_extract($1, 2)"),
            form(INT, "($1).a", STRUCT),
            form(INT, "cardinality($1)", EVENTS).inDuckDb("len($1)"),
            form(INT, "(element_at($1, 1)).a", EVENTS).inDuckDb("(list_extract($1, 1)).a"),
            form(INT, "element_at($1, 'x')", MAP).inDuckDb("($1)['x']"),
            form(INT, "element_at($1, 'y')", MAP).inDuckDb("($1)['y']"),
            form(LONG, "CAST($1 AS BIGINT)", INT),
            form(LONG, "($1 / 2)", LONG),
            form(LONG, "(CAST($1 AS BIGINT) * 1000000007)", INT),
            form(LONG, "if($1 < 0, $1 + 1, $1 - 1)", LONG),
            form(DECIMAL, "(CAST($1 AS DECIMAL(32,3)) + $2)", DECIMAL, DECIMAL),
            form(DECIMAL, "(- $1)", DECIMAL),
            form(DECIMAL, "round($1, 1)", DECIMAL),
            form(DECIMAL, "floor($1)", DECIMAL),
            form(DECIMAL, "try_cast($1 AS DECIMAL(7,1))", DECIMAL),
            form(DECIMAL, "(CAST($1 AS DECIMAL(12,0)) * 0.25)", INT),
            form(DOUBLE, "($1 + $2)", DOUBLE, DOUBLE),
            form(DOUBLE, "(CAST($1 AS DOUBLE) * $2)", DOUBLE, INT),
            form(DOUBLE, "(- $1)", DOUBLE),
            form(DOUBLE, "floor($1)", DOUBLE),
            form(DOUBLE, "CAST($1 AS DOUBLE)", INT),
            form(TEXT, "($1 || $2)", TEXT, TEXT),
            form(TEXT, "upper($1)", TEXT),
            form(TEXT, "trim($1)", TEXT),
            form(TEXT, "substr($1, 2, 13)", TEXT),
            form(TEXT, "replace($1, 'a', $2)", TEXT, TEXT),
            form(TEXT, "CAST($1 AS VARCHAR)", LONG),
            form(TEXT, "CAST($1 AS VARCHAR)", DATE),
            form(TEXT, "($1).b", STRUCT),
            form(BOOLEAN, "($1 LIKE 'a%')", TEXT),
            form(BOOLEAN, "($1 NOT LIKE '%1_')", TEXT),
            form(BOOLEAN, "regexp_like($1, '^.?$|7')", TEXT).inDuckDb("regexp_matches($1, '^.?$|7')"),
            form(BOOLEAN, "($1 < $2)", INT, DECIMAL),
            form(BOOLEAN, "($1 = $2)", INT, DECIMAL),
            form(BOOLEAN, "($1 = $2)", INT, DOUBLE),
            form(BOOLEAN, "($1 >= $2)", INT, DOUBLE),
            form(BOOLEAN, "($1 = $2)", INT, LONG),
            form(BOOLEAN, "($1 = $2)", DATE, TIMESTAMP),
            form(BOOLEAN, "($1 > $2)", DATE, TIMESTAMP),
            form(BOOLEAN, "($1 IS NULL)", STRUCT),
            form(BOOLEAN, "($1 IS NOT TRUE)", BOOLEAN),
            form(BOOLEAN, "($1 <> 0 AND 12 / $1 > 3)", INT).inDuckDb("if($1 = 0, false, 12 / nullif($1, 0) > 3)"),
            form(DATE, "CAST($1 AS DATE)", TIMESTAMP),
            form(DATE, "date_trunc('month', $1)", DATE).inDuckDb("date_trunc('month', $1)::DATE"),
            form(DATE, "date_add('day', $2 % 40, $1)", DATE, INT).inDuckDb("($1 + ($2 % 40)::INT)"),
            form(DATE, "($1 + INTERVAL '1' MONTH)", DATE).inDuckDb("($1 + INTERVAL '1' MONTH)::DATE"),
            form(TIMESTAMP, "CAST($1 AS TIMESTAMP)", DATE),
            form(TIMESTAMP, "date_trunc('day', $1)", TIMESTAMP),
            form(TIMESTAMP, "($1 - INTERVAL '12' HOUR)", TIMESTAMP),
            form(ARRAY, "[$1, $2]", INT, INT),
            form(ARRAY, "transform($1, e -> e + 1)", ARRAY).inDuckDb("list_transform($1, lambda e: e + 1)"),
            form(ARRAY, "filter($1, e -> e > 1)", ARRAY).inDuckDb("list_filter($1, lambda e: e > 1)"),
            form(STRUCT, "element_at($1, 2)", EVENTS).inDuckDb("list_extract($1, 2)"),
            form(STRUCT, "{a: $1, b: $2}", INT, TEXT));

    /** {@code $d} is the place of DISTINCT, and {@code $f} that of FILTER and OVER. */
    private static final List<Form> AGGREGATES = List.of(
            form(INT, "count(*)$f"),
            form(INT, "count(*)$f"),
            form(INT, "sum($d$1)$f", INT).inDuckDb("(sum($d$1)$f)::BIGINT"),
            form(INT, "sum($d$1)$f", INT).inDuckDb("(sum($d$1)$f)::BIGINT"),
            form(INT, "count_if($1)$f", BOOLEAN).inDuckDb("count(nullif($1, false))$f"),
            form(INT, "approx_distinct($1)$f", TEXT).inDuckDb("count(DISTINCT $1)$f"),
            form(INT, "cardinality(array_agg($1)$f)", TEXT).inDuckDb("len(array_agg($1)$f)"),
            // Where two decimals of 38 digits meet, DuckDB keeps the smaller scale.
            form(DECIMAL, "CAST(sum($d$1)$f AS DECIMAL(32,3))", DECIMAL),
            form(DOUBLE, "sum($d CAST($1 AS DOUBLE))$f", DOUBLE),
            form(DOUBLE, "floor(avg($d$1)$f * 16 + 1e-6)", INT),
            form(BOOLEAN, "bool_and($1)$f", BOOLEAN),
            form(BOOLEAN, "bool_or($1)$f", BOOLEAN));

    static List<Form> functions(Sort sort) {
        List<Form> forms = giving(sort, FUNCTIONS);
        forms.add(form(sort, "coalesce($1, $2)", sort, sort));
        forms.add(form(sort, "CASE WHEN $1 THEN $2 ELSE $3 END", BOOLEAN, sort, sort));
        forms.add(form(sort, "CASE $1 WHEN 1 THEN $2 WHEN 2 THEN $3 END", INT, sort, sort));
        if (Sort.SCALARS.contains(sort)) {
            forms.add(form(sort, "nullif($1, $2)", sort, sort));
            forms.add(form(sort, "greatest($1, $2)", sort, sort)
                    .inDuckDb("if($1 IS NULL OR $2 IS NULL, NULL, greatest($1, $2))"));
        }
        return forms;
    }

    static List<Form> aggregates(Sort sort) {
        List<Form> forms = giving(sort, AGGREGATES);
        forms.add(form(sort, "min($1)$f", sort));
        forms.add(form(sort, "max($1)$f", sort));
        forms.add(form(sort, "max_by($1, $1)$f", sort));
        if (sort == INT) {
            Sort.SCALARS.stream().distinct().forEach(any -> forms.add(form(INT, "count($d$1)$f", any)));
        }
        return forms;
    }

    String write(Dice dice, Function<Sort, String> argument) {
        List<String> values = arguments.stream().map(argument).toList();
        return ARGUMENT.matcher(dice.dialect(tarn, duckDb))
                .replaceAll(found -> Matcher.quoteReplacement(values.get(Integer.parseInt(found.group(1)) - 1)));
    }

    private Form inDuckDb(String template) {
        return new Form(result, tarn, template, arguments);
    }

    private static List<Form> giving(Sort sort, List<Form> forms) {
        return new ArrayList<>(
                forms.stream().filter(form -> form.result == sort).toList());
    }

    private static Form form(Sort result, String template, Sort... arguments) {
        return new Form(result, template, template, List.of(arguments));
    }
}
