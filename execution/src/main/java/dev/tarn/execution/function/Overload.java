package dev.tarn.execution.function;

import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One signature, written as {@code "varchar, bigint, bigint? -> varchar"}. Each type is a {@link TypePattern}. {@code ?}
 * marks a parameter as optional, {@code ...} as repeated.
 */
record Overload(List<String> parameters, String result) {

    static List<Overload> parseAll(String text) {
        List<Overload> overloads = new ArrayList<>();
        for (String overload : text.split("\\|", -1)) {
            int arrow = overload.indexOf("->");
            overloads.add(new Overload(
                    TypePattern.split(overload.substring(0, arrow)),
                    overload.substring(arrow + 2).trim()));
        }
        return overloads;
    }

    /** The signature for these arguments, of which null is an untyped NULL, or null if they do not fit. */
    @Nullable
    Signature match(List<? extends @Nullable Type> arguments) {
        if (!takes(arguments.size())) {
            return null;
        }
        Map<String, Type> variables = new HashMap<>();
        for (int i = 0; i < arguments.size(); i++) {
            Type argument = arguments.get(i);
            if (argument != null && !parameter(i).unify(argument, variables)) {
                return null;
            }
        }
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Type argument = arguments.get(i);
            Type type = parameter(i).resolve(argument, variables).orText();
            if (argument != null && !Coercions.canCoerce(argument, type)) {
                return null;
            }
            types.add(type);
        }
        return new Signature(
                List.copyOf(types),
                TypePattern.parse(result).resolve(null, variables).orText());
    }

    String describe(String function) {
        return function + "(" + String.join(", ", parameters) + ")";
    }

    private boolean takes(int count) {
        int required = 0;
        boolean repeats = false;
        for (String parameter : parameters) {
            required += parameter.endsWith("?") ? 0 : 1;
            repeats |= parameter.endsWith("...");
        }
        return count >= required && (repeats || count <= parameters.size());
    }

    private TypePattern parameter(int index) {
        return TypePattern.parse(parameters
                .get(Math.min(index, parameters.size() - 1))
                .replace("?", "")
                .replace("...", ""));
    }
}
