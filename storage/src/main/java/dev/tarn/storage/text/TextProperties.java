package dev.tarn.storage.text;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import java.util.Map;

/** The SerDe and table properties that several formats have. Keys are in lower case. */
public final class TextProperties {
    public static final String NULL_TEXT = "serialization.null.format";
    public static final String NULL_FOR_INVALID = "use.null.for.invalid.data";

    private TextProperties() {}

    public static boolean flag(Map<String, String> properties, String name, boolean otherwise) {
        String text = properties.getOrDefault(name, Boolean.toString(otherwise)).trim();
        if (!text.equalsIgnoreCase("true") && !text.equalsIgnoreCase("false")) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION, name + " must be 'true' or 'false', not " + Excerpts.of(text));
        }
        return Boolean.parseBoolean(text);
    }
}
