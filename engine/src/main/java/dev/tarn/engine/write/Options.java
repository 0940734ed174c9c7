package dev.tarn.engine.write;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.ByteSize;
import dev.tarn.parser.OptionValue;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** The options of a statement, all of which are known to it. */
final class Options {
    private final Map<String, OptionValue> values = new HashMap<>();

    /** @param aliases the option for each of its other names */
    Options(String statement, Map<String, OptionValue> given, List<String> names, Map<String, String> aliases) {
        given.forEach((written, value) -> {
            String name = aliases.getOrDefault(written, written);
            if (!names.contains(name)) {
                throw invalid(statement + " has no option " + shout(written) + ". It takes "
                        + shout(String.join(", ", names)));
            }
            if (values.put(name, value) != null) {
                throw invalid("The option " + shout(name) + " is given twice, under two names");
            }
        });
    }

    static TarnException invalid(String message) {
        return new TarnException(ErrorCode.INVALID_OPTION, message);
    }

    /** Refuses these options, which make no sense where the reason holds. */
    void forbid(String reason, String... names) {
        for (String name : names) {
            if (values.containsKey(name)) {
                throw invalid("The option " + shout(name) + " does not apply " + reason);
            }
        }
    }

    Optional<String> text(String name) {
        OptionValue value = values.get(name);
        if (value instanceof OptionValue.TextList) {
            throw takes(name, "one value, not a list");
        }
        return value instanceof OptionValue.Text text ? Optional.of(text.text()) : Optional.empty();
    }

    List<String> texts(String name) {
        return values.get(name) instanceof OptionValue.TextList list
                ? list.texts()
                : text(name).stream().toList();
    }

    Optional<Boolean> flag(String name) {
        return text(name).map(text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1", "on" -> true;
            case "false", "0", "off" -> false;
            default -> throw takes(name, "true or false, not '" + text + "'");
        });
    }

    Optional<Integer> count(String name) {
        return text(name).map(text -> {
            if (!text.matches("[1-9](_?[0-9]){0,8}")) {
                throw takes(name, "a whole number from 1 to 999999999, not '" + text + "'");
            }
            return Integer.valueOf(text.replace("_", ""));
        });
    }

    Optional<Long> size(String name) {
        try {
            return text(name).map(ByteSize::parse);
        } catch (IllegalArgumentException e) {
            throw takes(name, "a size such as '100MB'");
        }
    }

    private static TarnException takes(String name, String expected) {
        return invalid("The option " + shout(name) + " takes " + expected);
    }

    private static String shout(String name) {
        return name.toUpperCase(Locale.ROOT);
    }
}
