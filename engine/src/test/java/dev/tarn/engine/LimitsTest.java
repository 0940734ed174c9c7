package dev.tarn.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Statements at and past the limits get an answer or a clear refusal, and can be cancelled while they are planned. */
@Timeout(60)
class LimitsTest {
    private static final String FROM = " FROM range(3) r(i)";
    private static final int DEEP = 198;

    private final Session session = Session.open();

    @AfterEach
    void close() {
        session.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            SELECT             | (                                           | 1        | )
            SELECT             | abs(                                        | 1        | )
            SELECT             | CAST(                                       | 1        | AS BIGINT)
            SELECT             | CASE WHEN true THEN                         | 1        | END
            SELECT             | (SELECT                                     | 1        | )
            ''                 | SELECT max(i) AS i FROM (                   | SELECT 1 AS i | )
            ''                 | SELECT rank() OVER (ORDER BY i) AS i FROM ( | SELECT 1 AS i | )
            ''                 | SELECT 1 WHERE 1 IN (                       | SELECT 1 | )
            ''                 | WITH a AS (                                 | SELECT 1 | ) SELECT * FROM a
            ''                 | SELECT 1 UNION (                            | SELECT 1 | )
            """)
    void nestingWorksUpToTheLimit(String start, String open, String core, String close) {
        assertThat(only(start + nested(DEEP, open, core, close))).hasToString("1");
        assertRefused(start + nested(201, open, core, close), "nested more than 200 deep");
    }

    @Test
    void longListsAndChainsWork() {
        String count = "SELECT count(*) FROM (%s)";
        assertThat(only(count.formatted(chain(1000, " UNION ALL ", "SELECT %d"))))
                .isEqualTo(1000L);
        assertThat(only(count.formatted(chain(500, " UNION ", "SELECT %d %% 7"))))
                .isEqualTo(7L);
        assertThat(only(count.formatted("VALUES " + chain(5000, ", ", "(%d, 'a')"))))
                .isEqualTo(5000L);
        assertThat(only("SELECT sum(CASE i " + chain(3000, " ", "WHEN %d THEN 2") + " END)" + FROM))
                .isEqualTo(6L);
        assertThat(only("SELECT sum(" + chain(1000, " + ", "i") + ")" + FROM)).isEqualTo(3000L);
    }

    @Test
    void aChainOfUnionsKeepsItsOrderAndItsFirstNames() {
        Result result =
                session.execute("SELECT 0 AS a UNION SELECT 0 UNION ALL " + chain(5, " UNION ALL ", "SELECT %d AS b"));

        assertThat(result.columns().get(0).name()).isEqualTo("a");
        assertThat(result.rows()).hasToString("[[0], [0], [1], [2], [3], [4]]");
    }

    @Test
    void whatIsTooLongOrDoublesIsRefused() {
        assertRefused("SELECT " + chain(20_000, " + ", "i") + FROM, "chain of more than");
        assertRefused("SELECT i" + "::BIGINT".repeat(20_000) + FROM, "chain of more than");
        assertRefused("SELECT " + "NOT ".repeat(500_000) + "true", "");
        assertRefused("SELECT " + nested(DEEP, "(SELECT", "i", ")") + FROM, "Too many correlated subqueries");
        assertRefused("SELECT 1 FROM " + chain(300, ", ", "range(1) t%d"), "at most 256 tables");
    }

    @Test
    void aStatementMayHaveSixteenMegabytes() {
        int length = (16 << 20) - 100;

        assertThat(only("SELECT length('" + "x".repeat(length) + "')")).isEqualTo((long) length);
        assertRefused("SELECT length('" + "x".repeat(length + 100) + "')", "longer than 16 MB");
    }

    @Test
    void aCancelStopsPlanning() throws InterruptedException {
        PreparedSql slow = session.prepare("SELECT " + chain(6000, ", ", "sum(i + %d)") + FROM);
        CompletableFuture<?> planning = CompletableFuture.supplyAsync(slow::columns);
        Thread.sleep(300);

        assertCancelled(planning);
    }

    @Test
    void aCancelStopsParsing() throws InterruptedException {
        String sql = "SELECT 1 IN (" + "1,".repeat(200_000) + "1)";

        assertCancelled(CompletableFuture.supplyAsync(() -> session.prepare(sql)));
    }

    private void assertCancelled(CompletableFuture<?> work) throws InterruptedException {
        while (!work.isDone()) {
            session.cancel();
            Thread.sleep(1);
        }
        assertThatThrownBy(work::join).hasMessageContaining("cancelled");
    }

    private Object only(String sql) {
        List<List<Object>> rows = session.execute(sql).rows();
        assertThat(rows).hasSize(1);
        return rows.get(0).get(0);
    }

    private void assertRefused(String sql, String reason) {
        assertThatThrownBy(() -> session.execute(sql).rows())
                .hasMessageContaining(reason)
                .isInstanceOfSatisfying(
                        TarnException.class,
                        refusal -> assertThat(refusal.code()).isEqualTo(ErrorCode.LIMIT_EXCEEDED));
    }

    private static String nested(int depth, String open, String core, String close) {
        return (" " + open).repeat(depth) + " " + core + (" " + close).repeat(depth);
    }

    private static String chain(int length, String separator, String item) {
        return IntStream.range(0, length).mapToObj(item::formatted).collect(joining(separator));
    }
}
