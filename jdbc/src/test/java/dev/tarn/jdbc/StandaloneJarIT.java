package dev.tarn.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandaloneJarIT {
    @Test
    void worksAloneAndWithNoFlag(@TempDir Path directory) throws IOException, InterruptedException {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        String classes = Path.of("target/tarn-jdbc-standalone.jar").toAbsolutePath()
                + File.pathSeparator
                + Path.of("target/test-classes").toAbsolutePath();
        Path out = directory.resolve("out");
        Path err = directory.resolve("err");

        Process process = new ProcessBuilder(java, "-cp", classes, Application.class.getName())
                .directory(directory.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile())
                .start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES))
                    .as("the JVM ends by itself")
                    .isTrue();
        } finally {
            process.destroyForcibly();
        }

        assertThat(Files.readString(err)).doesNotContain("Exception", "SLF4J");
        assertThat(process.exitValue()).isZero();
        assertThat(out).hasContent("18");
    }

    static final class Application {
        private Application() {}

        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection("jdbc:tarn:");
                    Statement statement = connection.createStatement()) {
                statement.setQueryTimeout(60);
                ResultSet rows = statement.executeQuery("""
                        COPY (SELECT i, i % 3 AS p FROM range(10) r(i)) TO 'snappy' (PARTITION_BY (p));
                        COPY (SELECT * FROM read_parquet('snappy')) TO 'zstd.parquet' (COMPRESSION zstd);
                        COPY (SELECT * FROM 'zstd.parquet') TO 'text.csv';
                        SELECT sum(i) FROM 'text.csv' WHERE p = 0""");
                while (rows.next()) {
                    System.out.println(rows.getLong(1));
                }
            }
        }
    }
}
