package dev.tarn.storage.hadoop;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.projection.Location;
import dev.tarn.storage.store.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;

/** The configuration of one client, and the wording of its failures, which knows what to leave out. */
final class HadoopSettings {
    private static final List<String> SITE_FILES = List.of("core-site.xml", "hdfs-site.xml");
    /** Settings are in lower case, and these of Hadoop's names are not. */
    private static final List<String> MIXED_CASE =
            List.of("fs.defaultFS", OssMapping.KEY_ID, OssMapping.SECRET, OssMapping.TOKEN);

    private static final int SHORTEST_SECRET = 6;

    private final Configuration configuration;
    private final List<String> secrets = new ArrayList<>();

    HadoopSettings(Configuration configuration) {
        this.configuration = configuration;
        configuration.forEach(setting -> {
            if (isSet(setting.getKey())
                    && Secrets.areIn(setting.getKey() + "=" + setting.getValue())
                    && setting.getValue().length() >= SHORTEST_SECRET) {
                secrets.add(setting.getValue());
            }
        });
        secrets.sort(Comparator.comparingInt(secret -> -secret.length()));
    }

    /** Hadoop's defaults, under the files in HADOOP_CONF_DIR, under the settings. */
    static Configuration load(Map<String, String> settings, Map<String, String> environment) {
        Configuration configuration = new Configuration();
        configuration.setClassLoader(HadoopSettings.class.getClassLoader());
        String folder = environment.getOrDefault("HADOOP_CONF_DIR", "");
        for (String name : folder.isEmpty() ? List.<String>of() : SITE_FILES) {
            Path file = Path.of(folder, name);
            if (Files.exists(file)) {
                configuration.addResource(new org.apache.hadoop.fs.Path(file.toUri()));
            }
        }
        try {
            configuration.size();
        } catch (RuntimeException malformed) {
            // The parser's message can quote the file.
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    "Cannot read Hadoop's configuration; check that " + String.join(" and ", SITE_FILES)
                            + " in HADOOP_CONF_DIR are readable and well-formed");
        }
        settings.forEach((name, value) -> configuration.set(
                MIXED_CASE.stream().filter(name::equalsIgnoreCase).findAny().orElse(name), value));
        return configuration;
    }

    Configuration configuration() {
        return configuration;
    }

    /** Takes the place of Hadoop's own default, but not of what the user has set. */
    void setDefault(String name, String value) {
        if (!isSet(name)) {
            configuration.set(name, value);
        }
    }

    Duration lockTimeout() {
        return Duration.ofSeconds(configuration.getTimeDuration("fs.tarn.lock.timeout", 30, TimeUnit.SECONDS));
    }

    /** It has no cause, since a library's exception can hold anything. */
    TarnException failure(ErrorCode code, String action, Location location, String reason) {
        String safe = reason;
        for (String secret : secrets) {
            safe = safe.replace(secret, "***");
        }
        return new TarnException(code, "Cannot " + action + " " + location + ": " + safe);
    }

    /** The first line of the innermost message. A server's comes with its stack trace. */
    static String reasonOf(Throwable failure) {
        String reason = failure.getClass().getSimpleName();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause.getMessage() != null) {
                reason = cause.getMessage().lines().findFirst().orElse(reason);
            }
        }
        return reason;
    }

    static TarnException changed(Location file) {
        return new TarnException(
                ErrorCode.CONCURRENT_WRITE,
                file + " was replaced or deleted while it was read; run the statement again");
    }

    private boolean isSet(String name) {
        String[] sources = configuration.getPropertySources(name);
        return sources != null && !Arrays.stream(sources).allMatch(source -> source.endsWith("-default.xml"));
    }
}
