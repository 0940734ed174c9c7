package dev.tarn.execution.function;

import static dev.tarn.execution.function.kernel.Kernels.ofRows;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.tarn.execution.function.kernel.Kernel;
import dev.tarn.execution.function.kernel.Row;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts of a URL, decoded. Text that is no URL gives NULL, and a part that is missing the empty string. */
enum UrlFunction implements ScalarFunction {
    URL_EXTRACT_PROTOCOL,
    URL_EXTRACT_HOST,
    URL_EXTRACT_PORT,
    URL_EXTRACT_PATH,
    URL_EXTRACT_QUERY,
    URL_EXTRACT_FRAGMENT,
    URL_EXTRACT_PARAMETER,
    URL_ENCODE,
    URL_DECODE;

    @Override
    public String overloads() {
        return switch (this) {
            case URL_EXTRACT_PORT -> "varchar -> bigint";
            case URL_EXTRACT_PARAMETER -> "varchar, varchar -> varchar";
            default -> "varchar -> varchar";
        };
    }

    @Override
    public Kernel bind(Binding call) {
        return switch (this) {
            case URL_EXTRACT_PROTOCOL -> part(URI::getScheme);
            case URL_EXTRACT_HOST -> part(URI::getHost);
            case URL_EXTRACT_PATH -> part(URI::getPath);
            case URL_EXTRACT_QUERY -> part(URI::getQuery);
            case URL_EXTRACT_FRAGMENT -> part(URI::getFragment);
            case URL_EXTRACT_PORT ->
                ofRows(row -> {
                    URI url = parse(row);
                    row.setValue(url == null || url.getPort() < 0 ? null : Long.valueOf(url.getPort()));
                });
            case URL_EXTRACT_PARAMETER -> ofRows(row -> row.setString(parameter(parse(row), row.string(1))));
            case URL_ENCODE -> ofRows(row -> row.setString(URLEncoder.encode(row.string(0), UTF_8)));
            case URL_DECODE -> ofRows(row -> row.setString(decode(row.string(0))));
        };
    }

    private static Kernel part(Function<URI, @Nullable String> getter) {
        return ofRows(row -> {
            URI url = parse(row);
            row.setString(url == null ? null : Objects.requireNonNullElse(getter.apply(url), ""));
        });
    }

    private static @Nullable URI parse(Row row) {
        try {
            return new URI(row.string(0));
        } catch (URISyntaxException malformed) {
            return null;
        }
    }

    private static @Nullable String parameter(@Nullable URI url, String name) {
        if (url == null || url.getRawQuery() == null) {
            return null;
        }
        for (String parameter : url.getRawQuery().split("&", -1)) {
            String[] pair = parameter.split("=", 2);
            if (pair[0].equals(name)) {
                return pair.length == 1 ? "" : decode(pair[1]);
            }
        }
        return null;
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text, UTF_8);
        } catch (IllegalArgumentException malformed) {
            throw Failures.invalidArgument(
                    "Cannot decode " + Failures.quote(text) + ": a % must be followed by two hexadecimal digits");
        }
    }
}
