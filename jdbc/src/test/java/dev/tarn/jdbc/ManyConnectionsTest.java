package dev.tarn.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.UnixOperatingSystemMXBean;
import dev.tarn.core.memory.Arena;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** It counts what the whole process holds, so no other test may run beside it. */
@Isolated
@Timeout(180)
class ManyConnectionsTest {
    private static final int KEYS = 32;
    private static final int ROWS_PER_KEY = 2000;

    @TempDir
    Path directory;

    @BeforeEach
    void writeTable() throws SQLException {
        try (Connection connection = connect()) {
            connection
                    .createStatement()
                    .execute("CREATE TABLE t WITH (partitioned_by = ARRAY['p']) AS SELECT i / " + KEYS + " AS v, i % "
                            + KEYS + " AS p FROM range(" + KEYS * ROWS_PER_KEY + ") r(i)");
        }
    }

    @Test
    void thirtyTwoAtOnceGetTheirOwnAnswers() throws Exception {
        CyclicBarrier together = new CyclicBarrier(KEYS);
        List<Callable<List<Long>>> clients = new ArrayList<>();
        for (int client = 0; client < KEYS; client++) {
            int key = client;
            clients.add(() -> {
                try (Connection connection = connect()) {
                    PreparedStatement query = connection.prepareStatement(
                            "SELECT count(DISTINCT a.v) * ? + max(b.p) FROM t a JOIN t b ON a.v = b.v WHERE b.p = ?");
                    together.await();
                    List<Long> answers = new ArrayList<>();
                    for (int round = 0; round < 3; round++) {
                        query.setInt(1, round);
                        query.setInt(2, key);
                        answers.add(only(query.executeQuery()));
                    }
                    return answers;
                }
            });
        }
        ExecutorService threads = Executors.newFixedThreadPool(KEYS);
        try {
            List<Future<List<Long>>> results = threads.invokeAll(clients);
            for (int key = 0; key < KEYS; key++) {
                assertThat(results.get(key).get())
                        .containsExactly((long) key, (long) key + ROWS_PER_KEY, key + 2L * ROWS_PER_KEY);
            }
        } finally {
            threads.shutdownNow();
        }
    }

    @Test
    void tenThousandOpenedAndClosedLeakNothing() throws SQLException {
        openAndClose(200);
        Held before = Held.now();

        openAndClose(10_000);

        Held after = Held.now();
        assertThat(after.files()).isLessThanOrEqualTo(before.files());
        assertThat(after.threads()).isLessThan(before.threads() + 10);
        assertThat(after.offHeap()).isLessThanOrEqualTo(before.offHeap());
        assertThat(after.heap() - before.heap()).isLessThan(4 << 20);
    }

    private record Held(long files, int threads, long offHeap, long heap) {
        static Held now() {
            ManagementFactory.getMemoryMXBean().gc();
            return new Held(
                    ((UnixOperatingSystemMXBean) ManagementFactory.getOperatingSystemMXBean())
                            .getOpenFileDescriptorCount(),
                    ManagementFactory.getThreadMXBean().getThreadCount(),
                    Arena.allocatedInProcess(),
                    ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed());
        }
    }

    /** Some are closed in the middle of a result. */
    private void openAndClose(int count) throws SQLException {
        for (int i = 0; i < count; i++) {
            try (Connection connection = i % 2 == 0 ? connect() : DriverManager.getConnection("jdbc:tarn:")) {
                assertThat(connection.getMetaData().getSchemas().next()).isTrue();
                if (i % 20 == 0) {
                    assertThat(connection
                                    .createStatement()
                                    .executeQuery("SELECT * FROM t")
                                    .next())
                            .isTrue();
                }
            }
        }
    }

    private Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:tarn:" + directory.resolve("lake.db"));
    }

    private static long only(ResultSet rows) throws SQLException {
        assertThat(rows.next()).isTrue();
        return rows.getLong(1);
    }
}
