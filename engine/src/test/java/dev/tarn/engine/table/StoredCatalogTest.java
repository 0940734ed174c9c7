package dev.tarn.engine.table;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.engine.PreparedSql;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class StoredCatalogTest extends LakeTest {
    @BeforeEach
    void useAFile() {
        reopen("lake.db");
    }

    @Test
    void definitionsOutliveTheSessionAndMeanTheSameFromAnywhere() throws IOException {
        partitions("t/1");
        run("""
                CREATE DATABASE web COMMENT 'site' WITH DBPROPERTIES ('a' = '1'); ALTER DATABASE web SET DBPROPERTIES ('b' = '2');
                CREATE TABLE web.hits (id INT); INSERT INTO web.hits VALUES (1), (2);
                USE web; CREATE VIEW default.late AS SELECT id FROM hits WHERE id > 1;
                CREATE EXTERNAL TABLE default.t (id INT) PARTITIONED BY (p INT) LOCATION 't' TBLPROPERTIES ('projection.enabled'='true',
                  'projection.p.type'='integer', 'projection.p.range'='1,2', 'storage.location.template'='t/${p}')""");
        session.close();
        session = Session.open(SessionOptions.defaults()
                .withWorkingDirectory(Files.createDirectory(folder.resolve("other")))
                .withCatalogFile(Path.of("../lake.db")));
        assertThat(rows("SELECT * FROM late")).containsExactly("2");
        assertThat(ids("true")).isEqualTo("1");
        assertThat(rows("DESCRIBE DATABASE web")).containsExactly("web site null 'a' = '1', 'b' = '2'");
    }

    @Test
    void anotherSessionsChangesReachPreparedAndCachedPlans() {
        partitions("t/p=1", "t/p=2");
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) LOCATION 't'");
        PreparedSql prepared = session.prepare("SELECT sum(id) FROM t");
        try (Session other = open("lake.db")) {
            Map<String, String> sums = new LinkedHashMap<>();
            sums.put("SELECT 1", "3");
            sums.put("ALTER TABLE t ADD PARTITION (p = 2)", "2");
            sums.put("ALTER TABLE t ADD PARTITION (p = 1)", "3");
            sums.put("INSERT INTO t VALUES (10, 5)", "13");
            sums.put("ALTER TABLE t RENAME TO old; CREATE EXTERNAL TABLE t (id INT) LOCATION 't/p=1'", "1");
            sums.forEach((change, sum) -> {
                other.executeScript(change);
                assertThat(lines(prepared.execute())).as(change).containsExactly(sum);
                assertThat(rows("SELECT sum(id) FROM t")).as(change).containsExactly(sum);
            });
        }
    }

    @Test
    void sessionsThatWriteAtOnceLoseNothing() {
        run("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) LOCATION 't'; MSCK REPAIR TABLE t");
        List<CompletableFuture<Void>> writers = IntStream.range(0, 3)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            try (Session other = open("lake.db")) {
                                for (int i = 0; i < 5; i++) {
                                    other.executeScript("CREATE TABLE IF NOT EXISTS shared" + i + " (a INT);"
                                            + "INSERT INTO t VALUES (1, " + i + "), (-1, " + (10 + writer * 5 + i)
                                            + ")");
                                }
                            }
                        },
                        task -> new Thread(task).start()))
                .toList();
        while (!writers.stream().allMatch(CompletableFuture::isDone)) {
            try {
                assertThat(rows("SELECT coalesce(sum(id), 0) FROM t")).containsExactly("0");
            } catch (TarnException disturbed) {
                assertThat(disturbed.code()).isEqualTo(ErrorCode.CONCURRENT_WRITE);
            }
        }
        writers.forEach(CompletableFuture::join);
        assertThat(rows("SELECT count(*), count(DISTINCT p) FROM t")).containsExactly("30 20");
        assertThat(folder.resolve("lake.db.tables").toFile().list()).hasSize(5);
    }

    @Test
    void anInsertThatRacesWithTheFirstRegistrationIsNotLost() {
        try (Session other = open("lake.db")) {
            for (int round = 0; round < 25; round++) {
                run("DROP TABLE IF EXISTS t; CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) LOCATION 't"
                        + round + "'; INSERT INTO t VALUES (1, 1)");
                CompletableFuture<Void> insert = CompletableFuture.runAsync(
                        () -> other.executeScript("INSERT INTO t VALUES (2, 2)"), task -> new Thread(task).start());
                LockSupport.parkNanos(round * 500_000L);
                session.executeScript("MSCK REPAIR TABLE t");
                insert.join();
                assertThat(ids("true")).isEqualTo("1 2");
            }
        }
    }

    @Test
    void managedTablesMoveWithTheCatalogAndGoWithTheirDatabase() throws IOException {
        partitions("kept");
        run(
                "CREATE DATABASE d; CREATE TABLE d.m WITH (partitioned_by = ARRAY['p']) AS SELECT 1 id, 2 p; MSCK REPAIR TABLE d.m;"
                        + "CREATE EXTERNAL TABLE d.e (id INT) LOCATION 'kept'");
        assertFails("CREATE TABLE d.bad AS SELECT 1 / (i - 3) AS x FROM range(5) r(i)", "zero");
        session.close();
        Files.move(folder.resolve("lake.db"), folder.resolve("moved.db"));
        Path tables = Files.move(folder.resolve("lake.db.tables"), folder.resolve("moved.db.tables"));
        reopen("moved.db");
        assertThat(rows("SELECT * FROM d.m")).containsExactly("1 2");

        assertFails("DROP DATABASE d", "not empty", "CASCADE");
        assertFails("DROP DATABASE default", "cannot be dropped");
        run("USE d; DROP DATABASE d CASCADE; DROP SCHEMA IF EXISTS d");
        assertThat(session.currentDatabase()).isEqualTo("default");
        assertThat(tables).isEmptyDirectory();
        assertThat(folder.resolve("kept/rows")).exists();
    }

    /** The fixture was made by testdata/catalog/version-1.sql, and must never be made again. */
    @Test
    void formatVersionOneAlwaysOpens() throws IOException {
        Path fixture = Path.of("../testdata/catalog");
        Files.copy(fixture.resolve("version-1.db"), folder.resolve("old.db"));
        partitions("logs/2024/01", "logs/null", "days/2024/01/05");
        reopen("new.db");
        run(Files.readString(fixture.resolve("version-1.sql")));
        List<String> questions = List.of(
                "SELECT * FROM information_schema.columns",
                "SHOW CREATE TABLE web.logs",
                "SHOW CREATE TABLE web.days",
                "SHOW CREATE TABLE notes",
                "SHOW CREATE VIEW recent",
                "DESCRIBE DATABASE web",
                "SHOW PARTITIONS web.logs");
        List<List<String>> answers = questions.stream().map(sql -> rows(sql)).toList();

        reopen("old.db");
        assertThat(questions.stream().map(sql -> rows(sql)).toList()).isEqualTo(answers);
        assertThat(rows("SELECT * FROM recent")).containsExactly("1");
        assertThat(rows("SELECT id FROM web.logs WHERE region IS NULL AND ratio < 0 AND amount < 0"))
                .containsExactly("2");
        assertThat(rows("SELECT id FROM web.days")).containsExactly("3");
        run("ALTER TABLE web.logs DROP PARTITION (region = 'zürich'); DROP DATABASE web CASCADE");
    }

    private void reopen(String file) {
        session.close();
        session = open(file);
    }

    private Session open(String file) {
        return Session.open(SessionOptions.defaults()
                .withWorkingDirectory(folder)
                .withMount("s3://lake", folder)
                .withCatalogFile(Path.of(file)));
    }
}
