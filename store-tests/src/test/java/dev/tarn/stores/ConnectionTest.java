package dev.tarn.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.ErrorCode;
import dev.tarn.engine.Session;
import dev.tarn.engine.SessionOptions;
import dev.tarn.projection.Location;
import dev.tarn.storage.hadoop.HadoopStores;
import dev.tarn.storage.remote.Stores;
import dev.tarn.storage.store.Store;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.gaul.s3proxy.S3Proxy;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ConnectionTest extends S3Fixture {
    private static final String READ = "SELECT a FROM '@/f.csv'";
    private static final String CLASSES = System.getProperty("java.class.path");

    @BeforeEach
    void fill() {
        put("f.csv", "a\n42\n");
    }

    @Test
    void sessionsShareNeitherCredentialsNorWhatWasReadWithThem() {
        String count = "SELECT count(*) FROM '@/f.parquet'";
        assertThat(run("COPY (SELECT 1 AS a) TO '@/f.parquet';" + count)).isEqualTo("1");
        Session other = open(options().withSetting("fs.s3a.secret.key", "another-SECRET"));
        assertThat(failure(other, READ)).hasMessageContaining("does not accept the credentials");
        assertThat(run(other, "SET fs.s3a.secret.key = '" + S3Server.SECRET_KEY + "'"))
                .isEqualTo("Set fs.s3a.secret.key");
        assertThat(run(other, READ)).isEqualTo("42");
        relay.on(Relay.Request::readsData, 99, request -> request.fail(403, "AccessDenied"));
        assertThat(run(count)).isEqualTo("1");
        assertThat(failure(other, count).code()).isEqualTo(ErrorCode.ACCESS_DENIED);
    }

    @Test
    void aClientIsKeptWhileItsSettingsAreAndClosedWithItsSession() {
        Map<String, String> settings = Map.of(
                "fs.s3a.endpoint",
                relay.endpoint(),
                "fs.s3a.endpoint.region",
                "us-east-1",
                "fs.s3a.cross.region.access.enabled",
                "false",
                "fs.s3a.access.key",
                S3Server.ACCESS_KEY,
                "fs.s3a.secret.key",
                S3Server.SECRET_KEY);
        List<Store> made = new ArrayList<>();
        Location root = new Location(root());
        try (Stores stores = new Stores(List.of(), (place, given) -> {
            made.add(HadoopStores.connect(place, given));
            return made.get(0);
        })) {
            assertThat(stores.files(settings).list(root)).hasSize(1);
            assertThat(stores.files(settings).find(root.child("f.csv"))).isNotNull();
        }
        assertThat(made).hasSize(1);
        relay.reset();
        assertThatThrownBy(() -> made.get(0).list(root)).isInstanceOf(RuntimeException.class);
        assertThat(relay.requests).isEmpty();
    }

    @Test
    void aMistypedSecretIsNotQuoted() {
        for (String sql : List.of(
                "SET fs.s3a.secret.key 'hunter2'",
                "SET fs.s3a.secret.key hunter2 = 1",
                "SET fs.s3a.secret.key = 'hunter2",
                "SET fs.s3a.secret.key = 'a' hunter2",
                "SET s3a.secret.key = 'hunter2'",
                "ST fs.oss.accessKeySecret = 'hunter2'")) {
            assertThat(failure(sql)).as(sql).hasMessageNotContaining("hunter2");
            assertThat(Session.holdsSecret(sql)).as(sql).isTrue();
        }
        assertThat(Session.holdsSecret("SELECT * FROM 's3://id:hunter2@b/x'")).isTrue();
        assertThat(Session.holdsSecret("SET fs.s3a.endpoint = 'http://127.0.0.1:9000'"))
                .isFalse();
        assertThat(Session.holdsSecret("SELECT fs.key, token FROM fs")).isFalse();
    }

    @Test
    void aProfileGivesCredentials() throws Exception {
        Path file = Files.writeString(
                temp.resolve("credentials"),
                "[lake]\naws_access_key_id=%s\naws_secret_access_key=%s\n"
                        .formatted(S3Server.ACCESS_KEY, S3Server.SECRET_KEY));
        Map<String, String> properties = Map.of(
                "aws.sharedCredentialsFile",
                file.toString(),
                "aws.configFile",
                temp.resolve("none").toString(),
                "aws.disableEc2Metadata",
                "true",
                "aws.profile",
                "lake");
        properties.forEach(System::setProperty);
        try {
            assertThat(run(open(reaching(relay.endpoint())), READ)).isEqualTo("42");
            System.setProperty("aws.profile", "none");
            assertThat(failure(open(reaching(relay.endpoint())), READ))
                    .hasMessageContainingAll("no credentials", "--mount");
        } finally {
            properties.keySet().forEach(System::clearProperty);
        }
    }

    @Test
    void httpsWorksWithKeysFromTheEnvironmentAndTheEndpointFromCoreSite() throws Exception {
        Processes.run(
                temp,
                Map.of(),
                "keytool",
                "-genkeypair -keyalg EC -keystore keys -storepass made-up -dname CN=test -ext SAN=IP:127.0.0.1"
                        .split(" ", -1));
        S3Proxy secure = S3Server.startSecure(temp.resolve("keys"), "made-up");
        try {
            String endpoint = "https://127.0.0.1:" + secure.getSecurePort();
            assertThat(failure(open(withKeys(reaching(endpoint))), READ)).hasMessageContaining("not trusted");
            Files.writeString(temp.resolve("core-site.xml"), """
                    <configuration>
                      <property><name>fs.s3a.endpoint</name><value>%s</value></property>
                      <property><name>fs.s3a.cross.region.access.enabled</name><value>false</value></property>
                    </configuration>""".formatted(endpoint));
            String printed = Processes.run(
                    temp,
                    Map.of(
                            "HADOOP_CONF_DIR",
                            temp.toString(),
                            "AWS_ENDPOINT_URL",
                            endpoint,
                            "AWS_REGION",
                            "us-east-1",
                            "AWS_ACCESS_KEY_ID",
                            S3Server.ACCESS_KEY,
                            "AWS_SECRET_ACCESS_KEY",
                            S3Server.SECRET_KEY),
                    "java",
                    "-Djavax.net.ssl.trustStore=keys",
                    "-Djavax.net.ssl.trustStorePassword=made-up",
                    "-cp",
                    CLASSES,
                    "dev.tarn.shell.Main",
                    "--format",
                    "json",
                    "-c",
                    ("COPY (" + READ + ") TO '@/t/'; SELECT * FROM read_parquet('@/t')").replace("@", root()));
            assertThat(printed).contains("{\"a\":42}");
        } finally {
            secure.stop();
        }
    }

    @Test
    void ossHasItsOwnEndpointAndKeys() {
        String read = "SELECT a FROM 'oss://oss-cn-beijing.aliyuncs.com/" + bucket + "/f.csv'";
        Session oss = open(SessionOptions.defaults()
                .withSetting("fs.s3a.endpoint", "http://127.0.0.1:" + S3Server.PORT)
                .withSetting("fs.s3a.bucket." + bucket + ".secret.key", "only-for-aws")
                .withSetting("fs.oss.endpoint", relay.endpoint())
                .withSetting("fs.oss.accessKeyId", S3Server.ACCESS_KEY));
        assertThat(failure(oss, read)).hasMessageContaining("fs.oss.accessKeySecret");
        assertThat(relay.requests).isEmpty();
        assertThat(run(oss, "SET fs.oss.accessKeySecret = '" + S3Server.SECRET_KEY + "';" + read))
                .isEqualTo("42");
        assertThat(relay.requests).isNotEmpty();
    }

    @Test
    void aLocalQueryLoadsNoClassOfHadoopOrAws() throws Exception {
        String loaded = Processes.run(
                temp,
                Map.of(),
                "java",
                "-verbose:class",
                "-cp",
                CLASSES,
                "dev.tarn.shell.Main",
                "--mount",
                "s3://lake=.",
                "--set",
                "fs.s3a.endpoint=" + relay.endpoint(),
                "-c",
                "COPY (SELECT 1 AS a, 2 AS p) TO 's3://lake/t' (PARTITION_BY (p)); SELECT * FROM read_parquet('t')");
        assertThat(loaded.lines().filter(line -> line.matches(".*] (org\\.apache\\.hadoop|software\\.amazon)\\..*")))
                .isEmpty();
        assertThat(loaded).contains("] dev.tarn.storage.remote.Stores ");
    }
}
