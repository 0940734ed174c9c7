package dev.tarn.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.engine.SessionOptions;
import dev.tarn.execution.context.Setting;
import java.net.URLDecoder;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.sql.DriverPropertyInfo;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads {@code jdbc:tarn:[FILE][?name=value&...]} and the properties. The URL overrides them. */
final class ConnectionProperties {
    static final String URL_PREFIX = "jdbc:tarn:";
    private static final String MOUNT_PREFIX = "mount.";
    private static final String WORKING_DIRECTORY = "working_directory";
    private static final String NOW = "now";

    private ConnectionProperties() {}

    static SessionOptions parse(String url, @Nullable Properties properties) {
        Map<String, String> all = new TreeMap<>();
        if (properties != null) {
            properties.stringPropertyNames().forEach(name -> all.put(name, properties.getProperty(name)));
            properties.forEach((name, value) -> all.put(name.toString(), value.toString()));
        }
        String[] parts = url.substring(URL_PREFIX.length()).split("\\?", 2);
        if (parts.length > 1) {
            for (String pair : parts[1].split("&", -1)) {
                String[] sides = pair.split("=", 2);
                if (sides.length < 2) {
                    throw invalid("A property in the URL is written name=value");
                }
                all.put(decode(sides[0]), decode(sides[1]));
            }
        }
        SessionOptions options = SessionOptions.defaults();
        for (Map.Entry<String, String> property : all.entrySet()) {
            options = apply(options, property.getKey(), property.getValue());
        }
        return parts[0].isEmpty() ? options : options.withCatalogFile(Path.of(parts[0]));
    }

    /** What a tool offers in its dialog. Mounts and {@code fs.*} settings have no fixed names. */
    static DriverPropertyInfo[] describe(@Nullable Properties given) {
        return Stream.concat(Stream.of(WORKING_DIRECTORY, NOW), Setting.names().stream())
                .map(name -> new DriverPropertyInfo(name, given == null ? null : given.getProperty(name)))
                .toArray(DriverPropertyInfo[]::new);
    }

    private static SessionOptions apply(SessionOptions options, String name, String value) {
        try {
            if (name.startsWith(MOUNT_PREFIX)) {
                return options.withMount(name.substring(MOUNT_PREFIX.length()), Path.of(value));
            }
            return switch (name) {
                case "user", "password" -> options;
                case WORKING_DIRECTORY -> options.withWorkingDirectory(Path.of(value));
                case NOW -> options.withNow(OffsetDateTime.parse(value).toInstant());
                default -> options.withSetting(name, value);
            };
        } catch (DateTimeParseException malformed) {
            throw invalid("The property now is an instant such as 2024-03-01T16:00:00Z, not '" + value + "'");
        } catch (InvalidPathException malformed) {
            throw invalid("The property " + name + " is no path here: " + malformed.getReason());
        }
    }

    /** A plus stays one, as in the offset of a zone. */
    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw invalid("In the URL, a percent sign is written %25");
        }
    }

    private static TarnException invalid(String problem) {
        return new TarnException(ErrorCode.INVALID_OPTION, problem);
    }
}
