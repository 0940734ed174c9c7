package dev.tarn.storage.hadoop;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** Points S3A at the S3-compatible face of Alibaba's OSS. Nothing that was set for AWS goes there. */
final class OssMapping {
    static final String KEY_ID = "fs.oss.accessKeyId";
    static final String SECRET = "fs.oss.accessKeySecret";
    static final String TOKEN = "fs.oss.securityToken";

    private static final String ENDPOINT = "fs.oss.endpoint";
    private static final Pattern ALIBABA =
            Pattern.compile("(?i)(?:https://)?(?:s3\\.)?(oss-([a-z0-9-]+?)(?:-internal)?\\.aliyuncs\\.com)/?");
    /** What says how to reach a server, and not which or as whom. */
    private static final Pattern KEPT =
            Pattern.compile("fs\\.s3a\\.(?:connection|proxy|retry|ssl|socket|threads|multipart|paging|buffer)\\..*");

    private OssMapping() {}

    static void apply(Location root, Configuration configuration, Map<String, String> environment) {
        String endpoint = first(configuration.getTrimmed(ENDPOINT, ""), environment, "OSS_ENDPOINT");
        String keyId =
                first(password(configuration, KEY_ID), environment, "OSS_ACCESS_KEY_ID", "ALIBABA_CLOUD_ACCESS_KEY_ID");
        String secret = first(
                password(configuration, SECRET),
                environment,
                "OSS_ACCESS_KEY_SECRET",
                "ALIBABA_CLOUD_ACCESS_KEY_SECRET");
        // A token belongs to the key that came with it.
        String token = password(configuration, KEY_ID).isEmpty()
                ? first("", environment, "OSS_SESSION_TOKEN", "ALIBABA_CLOUD_SECURITY_TOKEN")
                : password(configuration, TOKEN);
        if (endpoint.isEmpty() || keyId.isEmpty() || secret.isEmpty()) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    "To reach " + root + ", set " + ENDPOINT + " (such as oss-cn-hangzhou.aliyuncs.com), " + KEY_ID
                            + " and " + SECRET + "; or serve it from a local folder with --mount PREFIX=DIR");
        }
        for (String name :
                List.copyOf(configuration.getPropsWithPrefix("fs.s3a.").keySet())) {
            if (!KEPT.matcher("fs.s3a." + name).matches()) {
                configuration.unset("fs.s3a." + name);
            }
        }
        Matcher alibaba = ALIBABA.matcher(endpoint);
        configuration.set("fs.s3a.endpoint", alibaba.matches() ? "https://s3." + alibaba.group(1) : endpoint);
        configuration.set("fs.s3a.endpoint.region", alibaba.matches() ? alibaba.group(2) : "oss");
        configuration.set("fs.s3a.cross.region.access.enabled", "false");
        // A keystore of AWS's keys would otherwise win over these.
        configuration.unset("hadoop.security.credential.provider.path");
        configuration.set("fs.s3a.aws.credentials.provider", S3Requests.FROM_SETTINGS);
        configuration.set("fs.s3a.access.key", keyId);
        configuration.set("fs.s3a.secret.key", secret);
        configuration.set("fs.s3a.session.token", token);
    }

    private static String password(Configuration configuration, String name) {
        try {
            char[] value = configuration.getPassword(name);
            return value == null ? "" : new String(value).trim();
        } catch (IOException e) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION, "Cannot read " + name + "; check Hadoop's credential providers");
        }
    }

    private static String first(String setting, Map<String, String> environment, String... variables) {
        return Stream.concat(Stream.of(setting), Stream.of(variables).map(name -> environment.getOrDefault(name, "")))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }
}
