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
    URL_EXTRACT_PROTOCOL("varchar -> varchar", "The scheme. Like the other parts, NULL for text that is no URL."),
    URL_EXTRACT_HOST("varchar -> varchar", "The host."),
    URL_EXTRACT_PORT("varchar -> bigint", "The port, or NULL."),
    URL_EXTRACT_PATH("varchar -> varchar", "The path."),
    URL_EXTRACT_QUERY("varchar -> varchar", "What follows the question mark."),
    URL_EXTRACT_FRAGMENT("varchar -> varchar", "What follows the `#`."),
    URL_EXTRACT_PARAMETER("varchar, varchar -> varchar", "The first value of a parameter in the query, or NULL."),
    URL_ENCODE("varchar -> varchar", "Escapes text as in a form: a space is `+`."),
    URL_DECODE("varchar -> varchar", "Undoes `url_encode`.");

    private final String overloads;
    private final String description;

    UrlFunction(String overloads, String description) {
        this.overloads = overloads;
        this.description = description;
    }

    @Override
    public String overloads() {
        return overloads;
    }

    @Override
    public String description() {
        return description;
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
