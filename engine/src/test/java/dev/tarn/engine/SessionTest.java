package dev.tarn.engine;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SessionTest {
    private static final String ENDLESS = "SELECT count(*) FROM range(9223372036854775807) r(i) WHERE i % 7 = 8";

    @TempDir
    Path folder;

    private Session session;

    @BeforeEach
    void open() {
        session = Session.open(SessionOptions.defaults()
                .withWorkingDirectory(folder)
                .withMount("s3://logs", Path.of("lake"))
                .withNow(Instant.parse("2024-03-01T23:30:00Z")));
    }

    @AfterEach
    void close() {
        session.close();
    }

    @Test
    void runsProductionDdlOnAMountedFolder() throws IOException {
        write("lake/visits/day=2024-03-01/part", "7\n");
        session.executeScript("""
                CREATE DATABASE web;
                USE web;
                CREATE EXTERNAL TABLE visits (id INT) PARTITIONED BY (day DATE) LOCATION 's3://logs/visits';
                CREATE VIEW today AS SELECT id FROM visits WHERE day = current_date;
                USE default;
                """);

        assertThat(session.execute("SELECT * FROM web.today").rows()).containsExactly(List.of(7));
        Column id = new Column("id", Type.INTEGER);
        assertThat(session.tables())
                .containsExactly(
                        new TableInfo("web", "today", true, List.of(id), null, Map.of()),
                        new TableInfo(
                                "web", "visits", false, List.of(id, new Column("day", Type.DATE)), null, Map.of()));
    }

    @Test
    void namesColumnsAsWrittenOrByPosition() {
        assertThat(Column.names(session.execute("SELECT 1, RANGE, *, 2 AS \"a B\", 3 FROM range(0)")
                        .columns()))
                .containsExactly("_col0", "RANGE", "range", "a B", "_col4");
    }

    @Test
    void javaValuesComeBackAsTheyWentIn() {
        List<Object> values = List.of(
                true,
                (byte) 1,
                (short) 2,
                3,
                4L,
                1.5f,
                2.5,
                new BigDecimal("-12345678901234567890.50"),
                "it's 😀",
                LocalDate.of(1969, 12, 31),
                LocalTime.of(1, 2, 3, 4000),
                LocalDateTime.of(1969, 1, 1, 0, 0, 0, 1000),
                OffsetDateTime.parse("2024-01-01T00:00Z"),
                Period.of(1, 2, 0),
                Duration.ofMillis(-1500));
        String sql = "SELECT " + String.join(", ", Collections.nCopies(values.size(), "?"));

        assertThat(session.execute(sql, values.toArray()).rows()).containsExactly(values);
    }

    @Test
    void aParameterIsNeverRoundedToFitItsPlace() {
        PreparedSql query = session.prepare("SELECT count(*) FROM range(5) r(i) WHERE i >= ?");

        assertThat(Stream.of(2, 2.5, "2.5", new BigDecimal("3.1"), null).map(value -> only(query.execute(value))))
                .containsExactly(3L, 2L, 2L, 1L, 0L);
    }

    @Test
    void describesAStatementBeforeItHasValues() {
        PreparedSql query =
                session.prepare("SELECT i + ? AS n, ? AS any FROM range(?) r(i) WHERE current_date > ? LIMIT ?");

        assertThat(query.parameterTypes())
                .containsExactly(Type.BIGINT, Type.VARCHAR, Type.BIGINT, Type.DATE, Type.BIGINT);
        assertThat(query.columns()).containsExactly(new Column("n", Type.BIGINT), new Column("any", Type.VARCHAR));
        assertThat(query.execute(1, "x", 9, "2020-01-01", 2).rows()).hasSize(2);
        assertThat(query.execute(1, "x", 9, "2020-01-01", 3).rows()).hasSize(3);
        assertThatThrownBy(() -> query.execute(1)).hasMessageContaining("5 parameters");
    }

    @Test
    void aRepeatedQuerySeesNewDefinitionsSettingsAndFiles() throws IOException {
        session.execute("CREATE VIEW v AS SELECT current_date AS d");
        assertThat(only(session.execute("SELECT * FROM v"))).isEqualTo(LocalDate.of(2024, 3, 1));
        session.execute("SET time_zone = 'Asia/Tokyo'");
        assertThat(only(session.execute("SELECT * FROM v"))).isEqualTo(LocalDate.of(2024, 3, 2));
        write("v.csv", "n\n1\n");
        session.execute("CREATE OR REPLACE VIEW v AS SELECT * FROM 'v.csv'");
        assertThat(only(session.execute("SELECT * FROM v"))).isEqualTo(1L);
        write("v.csv", "n\n1.25\n");
        assertThat(((Number) only(session.execute("SELECT * FROM v"))).doubleValue())
                .isEqualTo(1.25);
    }

    @Test
    void aRepeatedQueryReadsTheClockAgain() {
        try (Session live = Session.open()) {
            live.execute("SELECT now()").close();
            Instant before = Instant.now().minusNanos(1000);

            assertThat(((OffsetDateTime) only(live.execute("SELECT now()"))).toInstant())
                    .isAfter(before);
        }
    }

    @Test
    void aHintHoldsForItsStatementAlone() {
        assertThat(only(session.execute("/*+ time-zone='+09:00' */ SELECT hour(now())")))
                .isEqualTo(8L);
        assertThat(only(session.execute("SELECT hour(now())"))).isEqualTo(23L);
    }

    @Test
    void aWriteGivesItsCountAndSummary() {
        Result result = session.execute("COPY (SELECT * FROM range(?)) TO 'out.parquet'", 3);

        assertThat(result.isQuery()).isFalse();
        assertThat(result.updateCount()).hasValue(3);
        assertThat(result.summary().orElseThrow()).contains("3 rows");
    }

    @Test
    void aScriptStopsAtItsFirstErrorAndPointsIntoTheScript() {
        List<Object> seen = new ArrayList<>();

        assertThatThrownBy(() -> session.executeScript(
                        "SELECT 1;\nSELECT 2; SELECT nope;\nSELECT 3", result -> seen.add(only(result))))
                .hasMessageStartingWith("Line 2, column 18:");
        assertThat(seen).containsExactly(1, 2);
    }

    @Test
    void rowsStreamAndAClosedResultDoesNotLookComplete() {
        Result result = session.execute("SELECT * FROM range(9223372036854775807)");
        assertThat(result.nextBatch().column(0).get(0)).isEqualTo(0L);
        result.close();

        assertThatThrownBy(result::nextBatch).hasMessageContaining("closed before its last row");
    }

    @Test
    void anotherThreadCancelsAStatementAndTheSessionLivesOn() throws InterruptedException {
        PreparedSql endless = session.prepare(ENDLESS);
        for (Runnable cancel : List.<Runnable>of(endless::cancel, session::cancel)) {
            CompletableFuture<Result> running =
                    CompletableFuture.supplyAsync(endless::execute, task -> new Thread(task).start());
            while (!running.isDone()) {
                Thread.sleep(20);
                cancel.run();
            }
            assertThatThrownBy(running::join).hasRootCauseMessage("The statement was cancelled");
        }
        assertThat(only(session.execute("SELECT 1"))).isEqualTo(1);
    }

    @Test
    void closingStopsOpenResultsAndRefusesMore() {
        Result open = session.execute("SELECT * FROM range(9223372036854775807)");
        session.close();

        assertThatThrownBy(open::rows).isInstanceOf(TarnException.class);
        assertThatThrownBy(() -> session.execute("SELECT 1")).hasMessage("The session is closed");
    }

    @Test
    void largeStatementsNeedNoLargeStackOfTheCallers() throws InterruptedException {
        String from = "SELECT count(*) FROM range(100000) r(i) WHERE ";
        List<String> statements = List.of(
                from + IntStream.range(0, 50_000).mapToObj(n -> "" + 2 * n).collect(joining(", ", "i IN (", ")")),
                from + IntStream.range(0, 5_000).mapToObj(n -> "i = " + n).collect(joining(" OR ")),
                from + "abs(".repeat(190) + "i" + ")".repeat(190) + " < 3",
                "SELECT count(*) FROM " + "(SELECT * FROM ".repeat(150) + "range(4)" + ")".repeat(150));
        List<Object> counts = new ArrayList<>();
        Thread small = new Thread(
                null, () -> statements.forEach(sql -> counts.add(only(session.execute(sql)))), "small", 256 << 10);
        small.start();
        small.join();

        assertThat(counts).containsExactly(50_000L, 5_000L, 3L, 4L);
    }

    @Test
    void aBatchOutlivesACloseOnAnotherThread() {
        Result result = session.execute("SELECT lpad('', 1000, 'x') || CAST(i AS VARCHAR) FROM range(1000000) r(i)");
        Batch batch = result.nextBatch();
        CompletableFuture.runAsync(result::close).join();
        session.execute("SELECT lpad('', 1000, 'y') || CAST(i AS VARCHAR) FROM range(10000) r(i)")
                .rows();

        assertThat(batch.column(0).get(0)).hasToString("x".repeat(1000) + 0);
        assertThatThrownBy(result::nextBatch).hasMessageContaining("cancelled");
    }

    @Test
    void whatDoublesAtEachStepRunsOrIsRefused() {
        String nested = "(SELECT (i + i) % 5 AS i FROM ".repeat(60) + "range(5) r(i)" + ")".repeat(60);
        String chain = IntStream.range(1, 40)
                .mapToObj(n -> "t%d AS (SELECT 1 FROM t%d a, t%<d b)".formatted(n, n - 1))
                .collect(joining(", ", "WITH t0 AS (SELECT 1), ", " SELECT * FROM t39"));

        assertThat(only(session.execute("SELECT count(*) FROM " + nested + " WHERE i > 0")))
                .isEqualTo(4L);
        String filtered = "(SELECT i + i - i AS i FROM ".repeat(100) + "range(5) r(i)" + " WHERE i > 0)".repeat(100);
        assertThat(only(session.execute("SELECT count(*) FROM " + filtered))).isEqualTo(4L);
        assertThatThrownBy(() -> session.execute(chain)).hasMessageContaining("more than 10000 uses");
        for (String call : List.of("nullif(%s, 7)", "CASE %s WHEN 1 THEN 2 WHEN 2 THEN 1 END")) {
            String value = Collections.nCopies(40, call).stream().reduce("i", (inner, outer) -> outer.formatted(inner));
            assertThatThrownBy(() -> session.execute("SELECT " + value + " FROM range(5) r(i)"))
                    .hasMessageContaining("Compute it in a subquery");
        }
    }

    private static Object only(Result result) {
        List<List<Object>> rows = result.rows();
        assertThat(rows).hasSize(1);
        return rows.get(0).get(0);
    }

    private void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Files.writeString(folder.resolve(name), text);
    }
}
