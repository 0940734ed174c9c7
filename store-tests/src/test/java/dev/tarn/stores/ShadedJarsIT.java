package dev.tarn.stores;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The jars leave out much of Hadoop, and the driver renames the AWS SDK, so they are tried on both kinds of store. */
class ShadedJarsIT {
    @Test
    void bothJarsReachBothStoresQuietly(@TempDir Path temp) throws Exception {
        try (MiniDFSCluster cluster = HdfsCluster.start(temp.resolve("cluster"))) {
            String script = """
                    SET fs.s3a.endpoint = 'http://127.0.0.1:%d'; SET fs.s3a.cross.region.access.enabled = false;
                    COPY (SELECT 42 AS a, 1 AS p) TO 's3://%s/t' (PARTITION_BY (p), OVERWRITE);
                    SET fs.s3a.aws.credentials.provider =
                      'software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider';
                    COPY (SELECT * FROM read_parquet('s3://%2$s/t')) TO '%s/t' (PARTITION_BY (p), OVERWRITE);
                    SELECT a FROM read_parquet('%3$s/t')""".formatted(S3Server.PORT, S3Server.newBucket(), HdfsCluster.root(cluster));
            Map<String, String> keys = Map.of(
                    "AWS_REGION", "us-east-1",
                    "AWS_ACCESS_KEY_ID", S3Server.ACCESS_KEY,
                    "AWS_SECRET_ACCESS_KEY", S3Server.SECRET_KEY);
            String shell = absolute("../shell/target/tarn.jar");
            assertThat(Processes.run(temp, keys, "java", "-jar", shell, "--format", "json", "-c", script))
                    .contains("{\"a\":42}")
                    .doesNotContain("Exception", "SLF4J", "INFO");
            String classes = absolute("../jdbc/target/tarn-jdbc-standalone.jar")
                    + File.pathSeparator
                    + absolute("target/test-classes");
            assertThat(Processes.run(temp, keys, "java", "-cp", classes, Application.class.getName(), script))
                    .contains("a is 42")
                    .doesNotContain("Exception", "SLF4J", "INFO");
        }
    }

    private static String absolute(String path) {
        return Path.of(path).toAbsolutePath().toString();
    }

    static final class Application {
        private Application() {}

        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection("jdbc:tarn:");
                    Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery(arguments[0])) {
                while (rows.next()) {
                    System.out.println("a is " + rows.getInt(1));
                }
            }
        }
    }
}
