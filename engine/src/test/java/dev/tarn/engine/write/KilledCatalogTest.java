package dev.tarn.engine.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.io.BufferedReader;
import java.nio.file.Path;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A process is killed while it registers, inserts and defines. The catalog must open, and agree with the files. */
class KilledCatalogTest extends WriteFixture {
    private static final int KILLS = Integer.getInteger("kills", 3);

    public static void main(String[] arguments) {
        try (Session session = open(Path.of(arguments[0]))) {
            long first = (Long) session.execute("SELECT coalesce(max(p), 0) + 1 FROM t")
                    .rows()
                    .get(0)
                    .get(0);
            for (long p = first; ; p++) {
                session.executeScript(step(p));
                System.out.println(p);
            }
        }
    }

    /** Adds a row to an old partition elsewhere and one in a new partition, and then a table with a row. */
    private static String step(long p) {
        return "INSERT INTO t VALUES (1, 0), (-1, %d); CREATE TABLE c%<d WITH (external_location = 'c/%<d') AS SELECT 1 AS one"
                .formatted(p);
    }

    @Test
    void filesAndRegistrationsSurviveTogether() throws Exception {
        try (Session setup = open(folder)) {
            setup.executeScript("CREATE EXTERNAL TABLE t (id INT) PARTITIONED BY (p BIGINT) LOCATION 'lake/t';"
                    + "ALTER TABLE t ADD PARTITION (p = 0) LOCATION 'lake/zero'");
        }
        Random random = new Random(KILLS);
        for (int kill = 0; kill < KILLS; kill++) {
            Process writer = Jvm.running(KilledCatalogTest.class, folder).start();
            try (BufferedReader progress = writer.inputReader()) {
                assertThat(progress.readLine()).isNotNull();
                Thread.sleep(random.nextInt(150));
            } finally {
                writer.destroyForcibly().waitFor();
            }
            session.close();
            session = open(folder);
            long last =
                    (Long) session.execute("SELECT max(p) FROM t").rows().get(0).get(0);
            assertThat(rows("SELECT sum(id), count(*) FROM t")).isEqualTo("[[0, " + 2 * last + "]]");
            assertThat(session.partitions("t")).hasSize((int) last + 1);
            assertThat(rows("CHECK TABLE t")).isEqualTo("[]");
            run("CREATE TABLE IF NOT EXISTS c%d WITH (external_location = 'c/%<d') AS SELECT 1 AS one".formatted(last));
            assertThat(rows("SELECT * FROM c" + last)).isEqualTo("[[1]]");
        }
    }

    private static Session open(Path folder) {
        return Session.open(
                SessionOptions.defaults().withWorkingDirectory(folder).withCatalogFile(Path.of("lake.db")));
    }
}
