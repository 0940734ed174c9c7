package dev.tarn.parser;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.SqlNodeList;
import org.apache.calcite.sql.SqlSelect;
import org.apache.calcite.sql.SqlUnresolvedFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class QueryTest {
    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            1 + 2 * 3 % 4                        @ +(1, %(*(2, 3), 4))
            a || 1 + 2                           @ ||(a, +(1, 2))
            NOT a != b AND c OR d                @ OR(AND(NOT(<>(a, b)), c), d)
            a OR b OR c OR d                     @ OR(OR(a, b), OR(c, d))
            a NOT BETWEEN 1 AND 2 AND b          @ AND(NOT BETWEEN ASYMMETRIC(a, 1, 2), b)
            a IS NOT DISTINCT FROM b IS NULL     @ IS NULL(IS NOT DISTINCT FROM(a, b))
            a NOT IN (1, -2)                     @ NOT IN(a, [1, -2])
            -9223372036854775808                 @ -9223372036854775808
            a LIKE 'x' ESCAPE '\\'               @ LIKE(a, 'x', '\\')
            a ILIKE b                            @ LIKE(lower(a), lower(b))
            a NOT RLIKE b                        @ NOT(regexp_like(a, b))
            -a::int                              @ -(CAST(a, INTEGER))
            CAST(a AS STRING)                    @ CAST(a, VARCHAR)
            CAST(a AS char(2))                   @ CAST(a, VARCHAR(2))
            try_cast(a AS decimal)               @ TRY_CAST(a, DECIMAL(38, 0))
            a::double precision + 1              @ +(CAST(a, DOUBLE), 1)
            substring(a FROM 1 FOR 2)            @ substring(a, 1, 2)
            position('a' || b IN c)              @ strpos(c, ||('a', b))
            trim(LEADING 'x' FROM a)             @ ltrim(a, 'x')
            trim('x' FROM a)                     @ trim(a, 'x')
            trim(a, 'x')                         @ trim(a, 'x')
            extract(year FROM timestamp)         @ year(timestamp)
            a AT TIME ZONE 'UTC'                 @ at_timezone(a, 'UTC')
            current_date - interval '7' day      @ -(current_date(), INTERVAL '7 00:00:00.000' DAY(10) TO SECOND(3))
            "current_date"                       @ current_date
            INTERVAL '86400000001' SECOND        @ INTERVAL '1000000 00:00:01.000' DAY(10) TO SECOND(3)
            INTERVAL -'-1 2:3' DAY TO MINUTE     @ INTERVAL '1 02:03:00.000' DAY(10) TO SECOND(3)
            INTERVAL '-1000' months              @ INTERVAL -'83-4' YEAR(10) TO MONTH
            INTERVAL (n) YEAR                    @ *(n, INTERVAL '1-0' YEAR(10) TO MONTH)
            DATE '2024-1-5'                      @ DATE '2024-01-05'
            TIME '10:00'                         @ TIME '10:00:00.000000'
            TIMESTAMP '2024-01-05 1:02:03.12345' @ TIMESTAMP '2024-01-05 01:02:03.123450'
            TIMESTAMP '2024-01-05 10:00 UTC'     @ CAST('2024-01-05 10:00 UTC', TIMESTAMP WITH LOCAL TIME ZONE)
            DECIMAL '0.050'                      @ CAST('0.050', DECIMAL(3, 3))
            x'00 ff'                             @ X'00FF'
            `a b`."c""d".end                     @ a b.c"d.end
            "$path"                              @ $path
            a[1].b                               @ DOT(ITEM(a, 1), b)
            filter(a, x -> x > 1) IS NULL        @ IS NULL(filter(a, ->([x], >(x, 1))))
            count(*) FILTER (WHERE a)            @ FILTER(count(*), a)
            """)
    void expression(String sql, String tree) {
        assertThat(show(select("SELECT " + sql).getSelectList().get(0))).isEqualTo(tree);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            'a.csv' x                            @ AS(TABLE($file('a.csv')), x)
            range(3) r(i)                        @ AS(TABLE(range(3)), r, i)
            TABLE(range(3))                      @ TABLE(range(3))
            f(['a', 'b'], header = true, x => 1) @ TABLE(f(ARRAY('a', 'b'), =>(TRUE, header), =>(1, x)))
            f(types = {'a': 'INT', date: DATE})  @ TABLE(f(=>(MAP('a', 'INT', 'date', DATE), types)))
            (VALUES (1, 2), (3, 4)) AS v(a, b)   @ AS(VALUES(ROW(1, 2), ROW(3, 4)), v, a, b)
            """)
    void table(String sql, String tree) {
        assertThat(show(select("SELECT * FROM " + sql).getFrom())).isEqualTo(tree);
    }

    @Test
    void mostKeywordsNameColumnsTablesAndFunctions() {
        String words = "year month day hour date time timestamp value user key type location start method action count"
                + " default left right floor ceil date_trunc date_diff coalesce if limit offset range rows row desc first"
                + " partition window over filter to full current interval array map rank period system language x";
        for (String word : words.split(" ", -1)) {
            SqlSelect select = select(
                    "SELECT ?, max(?), ?.?, 1 AS ? FROM ? WHERE ? BETWEEN 1 AND 2 GROUP BY ?".replace("?", word));
            assertThat(show(select.getSelectList())).isEqualTo("[?, max(?), ?.?, AS(1, ?)]".replace("?", word));
            if (!List.of("row", "interval").contains(word)) {
                SqlCall call = (SqlCall)
                        select("SELECT " + word + "(1)").getSelectList().get(0);
                assertThat(call.getOperator()).isInstanceOf(SqlUnresolvedFunction.class);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "SELECT 1 WHERE false;",
                "SELECT DISTINCT t.*, a b FROM t LEFT OUTER JOIN u USING (a) FULL JOIN v ON true, w CROSS JOIN x",
                "SELECT a FROM t ORDER BY a DESC NULLS FIRST, desc desc LIMIT 1 OFFSET 2",
                "SELECT a FROM t OFFSET 2 LIMIT 1",
                "SELECT a FROM t OFFSET 2 ROWS FETCH FIRST 1 ROW ONLY",
                "WITH a(x) AS (SELECT 1), b AS (VALUES 1, 2) (SELECT * FROM a) UNION ALL TABLE b ORDER BY 1",
                "SELECT grouping(a) FROM t GROUP BY GROUPING SETS ((a, b), ()), ROLLUP (a), CUBE (b) HAVING true",
                "SELECT ((SELECT 1) + 1) FROM ((t JOIN u ON a)) WHERE NOT EXISTS (SELECT 1) AND a > ALL (SELECT 1)",
                "SELECT (a, b) IN ((1, 2)), CASE a WHEN 1 THEN 2 END, count(DISTINCT(a)) FROM t, LATERAL (SELECT 1) l",
                "SELECT sum(a) OVER (ROWS 1 PRECEDING), rank() OVER w FROM t WINDOW w AS (PARTITION BY a ORDER BY b)",
                "SELECT sum(a) OVER (ORDER BY a RANGE BETWEEN UNBOUNDED PRECEDING AND CURRENT ROW) FROM t",
                "SELECT * FROM t CROSS JOIN UNNEST(a) WITH ORDINALITY AS u(x, n) /*+ not a hint */ -- nor this",
                "SELECT TIMESTAMP WITH TIME ZONE '2024-01-05 10:00:00', '日本' AS 名前, .5, 1., 1e-3",
            })
    void parses(String sql) {
        assertThat(Parser.parse(sql)).isInstanceOf(Statement.Query.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '@', quoteCharacter = '~', textBlock = """
            SELEC 1                        @ 1: expected a statement, such as SELECT, CREATE, INSERT or COPY, but found 'SELEC'
            SELECT a, FROM t               @ 11: expected an expression but found 'FROM' (a reserved word: as a name, it needs double quotes)
            SELECT * FROM                  @ 14: expected a name but found the end of the statement
            SELECT (1 + 2                  @ 14: expected ')' but found the end of the statement
            SELECT a FROM t GROUP a        @ 23: expected BY but found 'a'
            SELECT a FROM t GROUP BY a, )  @ 27: did not expect ','
            SELECT 1 'secret'              @ 10: did not expect a string
            SELECT 0x1F                    @ 8: expected an expression but found '0x1F'
            SELECT 1 FROM a SEMI JOIN b    @ 17: did not expect 'SEMI'
            SELECT 'a                      @ 8: this string is never closed
            SELECT DATE '2023-02-30'       @ 13: '2023-02-30' is not a valid DATE
            SELECT INTERVAL '1.5' DAY      @ 17: '1.5' is not a valid INTERVAL DAY
            SELECT 1e999                   @ 8: the number '1e999' is out of range
            SELECT 1 UNION 2               @ 16: Non-query expression encountered in illegal context
            SELECT 1; SELECT 2             @ 11: a second statement starts here; run one at a time
            """)
    void syntaxError(String sql, String message) {
        assertThatThrownBy(() -> Parser.parse(sql)).hasMessage("Syntax error at line 1, column " + message);
    }

    @Test
    void parametersAreCounted() {
        assertThat(((Statement.Query) Parser.parse("SELECT ?, '?' FROM t LIMIT ?")).parameterCount())
                .isEqualTo(2);
    }

    @Test
    void longListsAndChainsParse() {
        String values = IntStream.range(0, 50_000).mapToObj(Integer::toString).collect(joining(", "));
        SqlCall in = (SqlCall) select("SELECT 1 WHERE a IN (" + values + ")").getWhere();
        assertThat((List<SqlNode>) in.<SqlNodeList>operand(1)).hasSize(50_000);

        SqlNode chain =
                select("SELECT 1 WHERE a = 0" + " OR a = 1".repeat(4_999)).getWhere();
        assertThat(show(chain).split("=", -1)).hasSize(5_001);
    }

    @Test
    void limitsAreKept() {
        assertThat(select("SELECT " + "abs(".repeat(200) + "1" + ")".repeat(200)))
                .isNotNull();
        assertThat(select("SELECT * FROM (".repeat(200) + "SELECT 1" + ")".repeat(200)))
                .isNotNull();
        for (String sql : List.of(
                "SELECT " + "abs(".repeat(201) + "1" + ")".repeat(201),
                "SELECT " + "NOT ".repeat(200_000) + "a",
                "CREATE TABLE t (a " + "ARRAY<".repeat(201) + "INT" + ">".repeat(201) + ")",
                "SELECT '" + "x".repeat(16 << 20) + "'")) {
            assertThatThrownBy(() -> Parser.parse(sql))
                    .isInstanceOfSatisfying(
                            TarnException.class,
                            error -> assertThat(error.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
        }
    }

    @Test
    void anyDamagedStatementParsesOrGetsAClearError() {
        List<String> words =
                List.of(("WITH w AS ( VALUES ( 1 , 'a' ) ) SELECT CAST ( a AS DECIMAL ( 3 , 1 ) ) , t . * ,"
                                + " - 1.5 :: INT , DATE '2024-01-01' + INTERVAL '1' DAY , f ( DISTINCT x -> [ ? ] ) OVER ( ORDER BY a )"
                                + " FROM g ( k = { 'a' : 1 } ) t ( a ) LEFT JOIN 'f' ON a NOT IN ( SELECT 1 ) WHERE CASE WHEN a THEN b"
                                + " END GROUP BY ROLLUP ( a ) UNION TABLE u ORDER BY 1 LIMIT 1")
                        .split(" ", -1));
        assertThat(Parser.parse(String.join(" ", words))).isInstanceOf(Statement.Query.class);
        Random random = new Random(1);
        for (int i = 0; i < 2_000; i++) {
            String sql = words.stream()
                    .map(word -> random.nextInt(50) > 0
                            ? word
                            : random.nextBoolean() ? "" : words.get(random.nextInt(words.size())))
                    .collect(joining(" "));
            try {
                Parser.parse(sql);
            } catch (TarnException error) {
                assertThat(error.getMessage()).as(sql).hasSizeLessThan(250).doesNotContain("\n");
            }
        }
    }

    private static SqlSelect select(String sql) {
        return (SqlSelect) ((Statement.Query) Parser.parse(sql)).node();
    }

    private static String show(SqlNode node) {
        if (node instanceof SqlCall call) {
            return call.getOperandList().stream()
                    .map(QueryTest::show)
                    .collect(joining(", ", call.getOperator().getName() + "(", ")"));
        }
        if (node instanceof SqlNodeList list) {
            return list.stream().map(QueryTest::show).collect(joining(", ", "[", "]"));
        }
        return node.toString();
    }
}
