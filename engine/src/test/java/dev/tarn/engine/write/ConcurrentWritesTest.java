package dev.tarn.engine.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ConcurrentWritesTest extends WriteFixture {
    private static final String TABLE =
            "CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p INT) STORED AS PARQUET LOCATION 't'";
    private static final String SHAPE = "SELECT count(*), count(DISTINCT id) FROM ";

    /** Overwrites until it is killed. */
    public static final class Overwriter {
        public static void main(String[] arguments) {
            Session session = Session.open(SessionOptions.defaults().withWorkingDirectory(Path.of(arguments[0])));
            for (int generation = 0; ; generation++) {
                session.executeScript(overwrite(generation));
                System.out.println();
            }
        }
    }

    private static String overwrite(int generation) {
        return "COPY (SELECT " + generation
                + " AS id, i % 40 AS p FROM range(400) r(i)) TO 't' (PARTITION_BY (p), OVERWRITE)";
    }

    @Test
    void aReaderBesideAProcessThatIsThenKilledSeesOneGeneration() throws Exception {
        run(TABLE);
        Process writer = Jvm.running(Overwriter.class, folder).start();
        try {
            assertThat(writer.getInputStream().read()).isPositive();
            for (int i = 0; i < 15; i++) {
                unlessDisturbed(() -> assertThat(rows(SHAPE + "read_parquet('t/*/*.parquet')"))
                        .isEqualTo("[[400, 1]]"));
                unlessDisturbed(() -> assertThat(rows(SHAPE + "(SELECT id FROM t UNION ALL SELECT id FROM t)"))
                        .isEqualTo("[[800, 1]]"));
            }
        } finally {
            writer.destroyForcibly().waitFor();
        }
        assertThat(rows(SHAPE + "t")).isEqualTo("[[400, 1]]");
        run(overwrite(-1));
        assertThat(files("**")).hasSize(40);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "INSERT INTO t VALUES (%d, 1)",
                "COPY (SELECT %d AS id) TO 't/p=1/%<d.parquet'",
                "COPY (SELECT %d AS id) TO 't/p=1/%<d/'"
            })
    void aRewriteLosesNoRowThatIsAddedMeanwhile(String addition) {
        run(TABLE + "; INSERT INTO t VALUES (0, 1)");
        CompletableFuture<Void> appender = inAnotherSession(other -> {
            other.executeScript(TABLE);
            for (int id = 1; id < 30; id++) {
                other.executeScript(addition.formatted(id));
            }
        });
        while (!appender.isDone()) {
            unlessDisturbed(() -> run("INSERT OVERWRITE t SELECT * FROM t"));
        }
        appender.join();
        assertThat(rows(SHAPE + "t")).isEqualTo("[[30, 30]]");
    }

    @Test
    void aStatementThatOneWriteDisturbsStartsAgain() throws InterruptedException {
        run(TABLE + "; INSERT INTO t VALUES (0, 1)");
        CompletableFuture<Void> rewrite = CompletableFuture.runAsync(() ->
                run("INSERT OVERWRITE t SELECT DISTINCT id, p FROM t, range(30000000) r(i) WHERE (i + id) % 1000 = 0"));
        Thread.sleep(100);
        run("INSERT INTO t VALUES (1, 1)");
        rewrite.join();
        assertThat(rows(SHAPE + "t")).isEqualTo("[[2, 2]]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"cancel", "interrupt", "close"})
    void aWriteThatIsStoppedLeavesNothing(String way) throws InterruptedException {
        FutureTask<Void> copy = new FutureTask<>(
                () -> run("COPY (SELECT i, i % 3 AS p FROM range(1000000000000) r(i)) TO 't' (PARTITION_BY (p))"),
                null);
        Thread writer = new Thread(copy);
        writer.start();
        while (folder.toFile().list().length == 0 && !copy.isDone()) {
            Thread.sleep(5);
        }
        Thread.sleep(200);
        switch (way) {
            case "cancel" -> session.cancel();
            case "interrupt" -> writer.interrupt();
            default -> {
                session.close();
                assertThat(folder).isEmptyDirectory();
            }
        }
        assertThatThrownBy(copy::get).hasMessageContaining("cancelled");
        assertThat(folder).isEmptyDirectory();
    }

    private CompletableFuture<Void> inAnotherSession(Consumer<Session> work) {
        return CompletableFuture.runAsync(() -> {
            try (Session other = newSession()) {
                work.accept(other);
            }
        });
    }

    private static void unlessDisturbed(Runnable statement) {
        try {
            statement.run();
        } catch (TarnException e) {
            assertThat(e.code()).as(e.getMessage()).isEqualTo(ErrorCode.CONCURRENT_WRITE);
        }
    }
}
