package dev.tarn.stores;

import dev.tarn.engine.SessionOptions;
import org.junit.jupiter.api.AfterEach;

/** A new bucket, behind a relay. */
abstract class S3Fixture extends StoreFixture {
    final String bucket = S3Server.newBucket();
    final Relay relay = new Relay();

    @Override
    String root() {
        return "s3://" + bucket;
    }

    @Override
    SessionOptions options() {
        return withKeys(reaching(relay.endpoint()));
    }

    @AfterEach
    void closeRelay() {
        relay.close();
    }

    void put(String key, String text) {
        S3Server.put(bucket, key, text);
    }

    static SessionOptions reaching(String endpoint) {
        return SessionOptions.defaults()
                .withSetting("fs.s3a.endpoint", endpoint)
                .withSetting("fs.s3a.endpoint.region", "us-east-1")
                .withSetting("fs.s3a.cross.region.access.enabled", "false")
                .withSetting("fs.s3a.path.style.access", "true")
                .withSetting("fs.s3a.retry.limit", "3")
                .withSetting("fs.s3a.retry.interval", "1ms");
    }

    static SessionOptions withKeys(SessionOptions options) {
        return options.withSetting("fs.s3a.access.key", S3Server.ACCESS_KEY)
                .withSetting("fs.s3a.secret.key", S3Server.SECRET_KEY);
    }
}
