package dev.tarn.storage.hadoop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.projection.Location;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** No client is made here. */
class OssMappingTest {
    @ParameterizedTest
    @CsvSource({
        "oss-cn-hangzhou.aliyuncs.com, https://s3.oss-cn-hangzhou.aliyuncs.com, cn-hangzhou",
        "https://oss-eu-west-1-internal.aliyuncs.com/, https://s3.oss-eu-west-1-internal.aliyuncs.com, eu-west-1",
        "http://127.0.0.1:1, http://127.0.0.1:1, oss"
    })
    void anEndpointBecomesItsS3FaceAndNothingOfAwsIsKept(String given, String endpoint, String region) {
        Configuration configuration = new Configuration(false);
        configuration.set("fs.oss.endpoint", given);
        configuration.set("fs.s3a.session.token", "for-aws");
        configuration.set("fs.s3a.bucket.b.secret.key", "for-aws");
        configuration.set("fs.s3a.retry.limit", "2");
        OssMapping.apply(
                new Location("oss://b"),
                configuration,
                Map.of("OSS_ACCESS_KEY_ID", "id", "ALIBABA_CLOUD_ACCESS_KEY_SECRET", "secret"));
        assertThat(configuration.getPropsWithPrefix("fs.s3a."))
                .containsAllEntriesOf(Map.of(
                        "endpoint", endpoint,
                        "endpoint.region", region,
                        "access.key", "id",
                        "secret.key", "secret",
                        "retry.limit", "2"))
                .doesNotContainValue("for-aws");
    }
}
