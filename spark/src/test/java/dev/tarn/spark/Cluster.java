package dev.tarn.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.tarn.engine.Result;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Tarn and Spark over one catalog file, with {@code s3://lake} mounted. Spark has two executors in processes of their
 * own, which get Tarn's classes only from the packaged jar.
 */
final class Cluster implements AutoCloseable {
    private static final String NOW = "2024-01-04T12:00:00Z";

    final Path lake;
    final Session tarn;
    final SparkSession spark;

    Cluster(Path folder) throws IOException {
        lake = Files.createDirectory(folder.resolve("lake"));
        Path catalog = folder.resolve("catalog.tarn");
        tarn = Session.open(SessionOptions.defaults()
                .withCatalogFile(catalog)
                .withMount("s3://lake", lake)
                .withNow(Instant.parse(NOW)));
        install(Path.of(System.getenv("SPARK_HOME")));
        spark = SparkSession.builder()
                .master("local-cluster[2,1,600]")
                .config("spark.executor.memory", "600m")
                .config("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC")
                .config("spark.jars", System.getProperty("tarn.spark.jar"))
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.master.rest.enabled", false)
                .config("spark.task.maxFailures", 1)
                .config("spark.sql.warehouse.dir", folder.resolve("warehouse").toString())
                .config("spark.sql.shuffle.partitions", 2)
                .config("spark.sql.datetime.java8API.enabled", true)
                .config("spark.sql.session.timeZone", "America/New_York")
                .config("spark.sql.files.ignoreCorruptFiles", true)
                .config("spark.sql.files.ignoreMissingFiles", true)
                .config("spark.sql.defaultCatalog", "tarn")
                .config("spark.sql.catalog.tarn", TarnCatalog.class.getName())
                .config("spark.sql.catalog.tarn.file", catalog.toString())
                .config("spark.sql.catalog.tarn.mount.s3://lake", lake.toString())
                .config("spark.sql.catalog.tarn.now", NOW)
                .getOrCreate();
    }

    /** Spark's rows, in order of their text. Names are quoted as Tarn quotes them. */
    List<String> rows(String sql) {
        return rows(spark.sql(sql.replace('"', '`')));
    }

    static List<String> rows(Dataset<Row> query) {
        return query.collectAsList().stream().map(Answers::ofRow).sorted().toList();
    }

    void assertAgree(String sql, int rowCount) {
        try (Result expected = tarn.execute(sql)) {
            assertThat(rows(sql))
                    .as(sql)
                    .hasSize(rowCount)
                    .isEqualTo(
                            expected.rows().stream().map(Answers::of).sorted().toList());
        }
    }

    void assertFails(String sql, String words) {
        assertThat(catchThrowable(() -> rows(sql))).as(sql).hasStackTraceContaining(words);
    }

    void write(String path, String text) throws IOException {
        Files.createDirectories(lake.resolve(path).getParent());
        Files.writeString(lake.resolve(path), text);
    }

    @Override
    public void close() {
        try (tarn) {
            spark.stop();
        }
    }

    /** Workers start executors from the jars of a distribution. */
    private static void install(Path home) throws IOException {
        FileUtils.deleteDirectory(home.toFile());
        Path jars = Files.createDirectories(home.resolve("jars"));
        List<Path> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .toList();
        for (int i = 0; i < classPath.size(); i++) {
            String name = classPath.get(i).getFileName().toString();
            if (name.endsWith(".jar") && !name.matches("(tarn|sqlite|calcite|arrow-memory-unsafe|commons-csv)-.*")) {
                Files.createSymbolicLink(jars.resolve(i + "-" + name), classPath.get(i));
            }
        }
    }
}
