package dev.tarn.execution.function;

import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A type in a signature: a {@link Kind}, {@code json}, a variable, or {@code array(t)}, {@code map(k, v)} or
 * {@code row(t, ...)} of patterns. A variable stands for the common supertype of what it meets. Each {@code decimal}
 * keeps its own digits, each {@code timestamp_tz} its zone,
 * and each {@code each} its own type. {@code function(parameters, result)} is a lambda, whose type is that of its result.
 */
record TypePattern(String name, List<TypePattern> children) {
    private static final Set<String> VARIABLES = Set.of("any", "other", "key", "value", "number", "int", "datetime");

    static TypePattern parse(String text) {
        int open = text.indexOf('(');
        if (open < 0) {
            return new TypePattern(text, List.of());
        }
        List<TypePattern> children = new ArrayList<>();
        for (String child : split(text.substring(open + 1, text.length() - 1))) {
            children.add(parse(child));
        }
        return text.startsWith("function")
                ? children.get(children.size() - 1)
                : new TypePattern(text.substring(0, open), children);
    }

    /** Splits at the commas that are outside parentheses. */
    static List<String> split(String list) {
        List<String> parts = new ArrayList<>();
        int depth = 0;
        int start = 0;
        for (int i = 0; i <= list.length() && !list.isBlank(); i++) {
            char next = i < list.length() ? list.charAt(i) : ',';
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            if (next == ',' && depth == 0) {
                parts.add(list.substring(start, i).trim());
                start = i + 1;
            }
        }
        return parts;
    }

    /** Widens the variables to hold what they stand for in the type. False if they cannot. */
    boolean unify(Type type, Map<String, Type> variables) {
        if (type.equals(Type.UNKNOWN)) {
            return true;
        }
        if (VARIABLES.contains(name)) {
            Optional<Type> common = Coercions.commonSupertype(variables.getOrDefault(name, type), type);
            if (common.isPresent()) {
                variables.put(name, common.get());
            }
            return common.isPresent() && admits(type);
        }
        boolean fits = children.isEmpty() || children.size() == type.children().size();
        for (int i = 0; fits && i < children.size(); i++) {
            fits = children.get(i).unify(type.itemType(i), variables);
        }
        return fits;
    }

    /** The type to which an argument is cast, or without one the type of a result. */
    Type resolve(@Nullable Type argument, Map<String, Type> variables) {
        List<Type> types = new ArrayList<>();
        for (TypePattern child : children) {
            types.add(child.resolve(null, variables));
        }
        return switch (name) {
            case "any", "other", "key", "value" -> variables.getOrDefault(name, Type.UNKNOWN);
            case "number", "int" -> variables.getOrDefault(name, Type.INTEGER);
            case "datetime" -> variables.getOrDefault(name, Type.TIMESTAMP);
            case "decimal" ->
                argument != null && Coercions.isExact(argument)
                        ? Coercions.decimalOf(Coercions.wholeDigits(argument), argument.scale())
                        : Type.decimal(1, 0);
            case "each" -> Objects.requireNonNullElse(argument, Type.VARCHAR);
            case "timestamp_tz" -> argument != null && argument.zone() != null ? argument : Type.TIMESTAMP_TZ;
            case "json" -> Type.JSON;
            case "array" -> Type.array(types.get(0));
            case "map" -> Type.map(types.get(0), types.get(1));
            case "row" -> Type.row(types);
            default -> Type.plain(Kind.valueOf(name.toUpperCase(Locale.ROOT)));
        };
    }

    private boolean admits(Type type) {
        return switch (name) {
            case "number" -> type.isNumeric();
            case "int" -> type.isInteger();
            case "datetime" -> Coercions.isDateTime(type);
            default -> true;
        };
    }
}
