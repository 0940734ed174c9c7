package dev.tarn.jdbc;

import static org.assertj.core.api.Assertions.assertThat;

import com.zaxxer.hikari.HikariDataSource;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.springframework.jdbc.core.JdbcTemplate;
import sqlline.SqlLine;

class StandaloneJarIT {
    private static final Path JAR = Path.of("target/tarn-jdbc-standalone.jar").toAbsolutePath();
    private static final List<String> KEPT_NAMES =
            List.of("dev/tarn/", "org/sqlite/", "org/xerial/snappy/", "com/github/luben/", "org/apache/hadoop/");

    /** This JDK, and the one that the environment variable {@code OTHER_JAVA_HOME} names. */
    static Stream<String> javaHomes() {
        return Stream.concat(
                Stream.of(System.getProperty("java.home")), Stream.ofNullable(System.getenv("OTHER_JAVA_HOME")));
    }

    @ParameterizedTest
    @MethodSource("javaHomes")
    void worksUnderThePopularToolsWithNoFlag(String javaHome, @TempDir Path directory)
            throws IOException, InterruptedException {
        Stream<String> tools = Arrays.stream(
                        System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.matches(
                        ".*(HikariCP|spring-|sqlline|jline|jansi|jna|slf4j|commons-logging|micrometer)[^/]*\\.jar"));
        Stream<String> own =
                Stream.of(JAR, Path.of("target/test-classes").toAbsolutePath()).map(Path::toString);
        String classes =
                String.join(File.pathSeparator, Stream.concat(own, tools).toList());
        Path out = directory.resolve("out");
        Path err = directory.resolve("err");

        Process process = new ProcessBuilder(
                        Path.of(javaHome, "bin", "java").toString(), "-cp", classes, Application.class.getName())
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

        assertThat(Files.readString(err)).doesNotContain("Exception", "Error", "SLF4J");
        assertThat(process.exitValue()).isZero();
        assertThat(Files.readAllLines(out)).containsExactly("18", "'n'", "'10'", "OK");
    }

    @Test
    void renamesEveryLibraryThatCanBe() throws IOException {
        try (JarFile jar = new JarFile(JAR.toFile())) {
            assertThat(jar.stream()
                            .map(JarEntry::getName)
                            .filter(name -> name.endsWith(".class")
                                    && KEPT_NAMES.stream().noneMatch(name::startsWith))
                            .map(name -> name.substring(0, name.lastIndexOf('/') + 1))
                            .distinct())
                    .isEmpty();
        }
    }

    static final class Application {
        private Application() {}

        public static void main(String[] arguments) throws IOException {
            try (HikariDataSource pool = new HikariDataSource()) {
                pool.setJdbcUrl("jdbc:tarn:lake.db");
                JdbcTemplate jdbc = new JdbcTemplate(pool);
                jdbc.setQueryTimeout(60);
                System.out.println(jdbc.queryForObject("""
                        COPY (SELECT i, i % 3 AS p FROM range(10) r(i)) TO 'snappy' (PARTITION_BY (p));
                        COPY (SELECT * FROM read_parquet('snappy')) TO 'zstd.parquet' (COMPRESSION zstd);
                        COPY (SELECT * FROM 'zstd.parquet') TO 'text.csv';
                        COPY (SELECT * FROM 'text.csv') TO 'lines.json.gz' (FORMAT json);
                        CREATE TABLE numbers AS SELECT * FROM read_json('lines.json.gz');
                        SELECT sum(i) FROM numbers WHERE p IN (SELECT min(p) OVER () FROM numbers)""", Long.class));
            }
            String[] options = {
                "-u",
                "jdbc:tarn:lake.db",
                "-n",
                "",
                "-p",
                "",
                "--outputformat=csv",
                "--isolation=TRANSACTION_NONE",
                "--silent=true",
                "--historyFile=history",
                "-e",
                "SELECT count(*) AS n FROM numbers"
            };
            System.out.println(new SqlLine().begin(options, null, false));
        }
    }
}
