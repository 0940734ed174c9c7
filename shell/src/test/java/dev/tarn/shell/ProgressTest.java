package dev.tarn.shell;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.tarn.core.ScanStatistics;
import dev.tarn.engine.PreparedSql;
import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProgressTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"(FORMAT csv)", "(FORMAT parquet, ROW_GROUP_SIZE 40000)", "(FORMAT parquet, PARTITION_BY (a, b))"
            })
    void theShareDoneRisesToOne(String options, @TempDir Path directory) {
        try (Session session = Session.open(
                SessionOptions.defaults().withWorkingDirectory(directory).withSetting("threads", "1"))) {
            session.execute("COPY (SELECT i, random() AS x, i % 4 AS a, i % 5 AS b FROM range(600000) r(i)) TO 'data' "
                    + options);
            PreparedSql query = session.prepare(
                    "SELECT i FROM " + (options.contains("csv") ? "read_csv" : "read_parquet") + "('data')");
            Result result = query.execute();
            List<ScanStatistics> scans = query.runningScans();
            List<Double> shares = new ArrayList<>();
            while (result.nextBatch() != null) {
                shares.add(scans.get(0).shareDone());
            }

            assertThat(shares).isSorted();
            assertThat(shares.get(shares.size() / 2)).isBetween(0.2, 0.9);
            assertThat(scans.get(0).shareDone()).isCloseTo(1, within(1e-9));
            assertThat(query.runningScans()).isEmpty();
            assertThat(Progress.line(scans, Duration.ofMillis(2500))).contains("2.5 s ▕" + "█".repeat(20) + "▏ 100%");
        }
    }
}
