package dev.tarn.execution.function;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One signature, written as {@code "varchar, bigint, bigint? -> varchar"}. A parameter is a {@link Kind} or one of the
 * variables {@code any}, {@code number}, {@code int} and {@code datetime}, which stands for the common supertype of its
 * arguments. Each {@code decimal} keeps its own digits. {@code ?} marks a parameter as optional, {@code ...} as repeated.
 */
record Overload(List<String> parameters, String result) {
    private static final Set<String> VARIABLES = Set.of("any", "number", "int", "datetime");

    static List<Overload> parseAll(String text) {
        List<Overload> overloads = new ArrayList<>();
        for (String overload : text.split("\\|", -1)) {
            int arrow = overload.indexOf("->");
            List<String> parameters = new ArrayList<>();
            for (String parameter : overload.substring(0, arrow).split(",", -1)) {
                if (!parameter.isBlank()) {
                    parameters.add(parameter.trim());
                }
            }
            overloads.add(new Overload(parameters, overload.substring(arrow + 2).trim()));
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
            String parameter = parameter(i);
            if (argument != null && VARIABLES.contains(parameter)) {
                Optional<Type> common =
                        Coercions.commonSupertype(variables.getOrDefault(parameter, argument), argument);
                if (common.isEmpty() || !admits(parameter, argument)) {
                    return null;
                }
                variables.put(parameter, common.get());
            }
        }
        List<Type> types = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Type argument = arguments.get(i);
            Type type = typeOf(parameter(i), argument, variables);
            if (argument != null && !Coercions.canCoerce(argument, type)) {
                return null;
            }
            types.add(type);
        }
        return new Signature(List.copyOf(types), typeOf(result, null, variables));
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

    private String parameter(int index) {
        return parameters
                .get(Math.min(index, parameters.size() - 1))
                .replace("?", "")
                .replace("...", "");
    }

    private static boolean admits(String variable, Type type) {
        return switch (variable) {
            case "number" -> type.isNumeric();
            case "int" -> type.isInteger();
            case "datetime" -> Coercions.isDateTime(type);
            default -> !type.isNested();
        };
    }

    private static Type typeOf(String name, @Nullable Type argument, Map<String, Type> variables) {
        return switch (name) {
            case "any" -> variables.getOrDefault(name, Type.VARCHAR);
            case "number", "int" -> variables.getOrDefault(name, Type.INTEGER);
            case "datetime" -> variables.getOrDefault(name, Type.TIMESTAMP);
            case "decimal" ->
                argument != null && Coercions.isExact(argument)
                        ? Coercions.decimalOf(Coercions.wholeDigits(argument), argument.scale())
                        : Type.decimal(1, 0);
            default -> Type.plain(Kind.valueOf(name.toUpperCase(Locale.ROOT)));
        };
    }
}
