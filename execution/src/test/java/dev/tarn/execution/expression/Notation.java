package dev.tarn.execution.expression;

import static dev.tarn.core.type.Values.MICROS_PER_DAY;
import static java.util.Objects.requireNonNull;

import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression.And;
import dev.tarn.execution.expression.Expression.Case;
import dev.tarn.execution.expression.Expression.Coalesce;
import dev.tarn.execution.expression.Expression.Compare;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.In;
import dev.tarn.execution.expression.Expression.IsNull;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Expression.Not;
import dev.tarn.execution.expression.Expression.Or;
import dev.tarn.execution.expression.Expression.Try;
import dev.tarn.execution.expression.Expression.When;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads expressions written as nested calls. A type's name is a cast before parentheses and a literal before quotes;
 * {@code days}, {@code hours} and {@code months} make intervals. Numbers are typed as SQL types them.
 */
final class Notation {
    private static final Pattern TOKEN =
            Pattern.compile("\\s*(decimal\\(\\d+,\\d+\\)|'(?:[^']|'')*'|[\\w.-]+|[(),]|$)");

    private final Matcher tokens;
    private String next = "";

    private Notation(String text) {
        tokens = TOKEN.matcher(text);
        take();
    }

    static Expression parse(String text) {
        return new Notation(text).expression();
    }

    private Expression expression() {
        String word = take();
        if (word.startsWith("'")) {
            return literal(Type.VARCHAR, unquote(word));
        }
        if (next.startsWith("'")) {
            return typedLiteral(word, unquote(take()));
        }
        if (!next.equals("(")) {
            return bareLiteral(word);
        }
        List<Expression> arguments = new ArrayList<>();
        while (!take().equals(")")) {
            if (!next.equals(")")) {
                arguments.add(expression());
            }
        }
        return call(word, arguments);
    }

    private static Expression call(String name, List<Expression> arguments) {
        for (Comparison comparison : Comparison.values()) {
            if (comparison.name().equalsIgnoreCase(name)) {
                return new Compare(comparison, arguments.get(0), arguments.get(1));
            }
        }
        Type type = type(name);
        return switch (name) {
            case "and" -> new And(arguments);
            case "or" -> new Or(arguments);
            case "not" -> new Not(arguments.get(0));
            case "is_null" -> new IsNull(arguments.get(0));
            case "try" -> new Try(arguments.get(0));
            case "coalesce" -> new Coalesce(arguments);
            case "in" -> new In(arguments.get(0), arguments.subList(1, arguments.size()));
            case "case" ->
                new Case(
                        IntStream.range(0, arguments.size() / 2)
                                .mapToObj(i -> new When(arguments.get(2 * i), arguments.get(2 * i + 1)))
                                .toList(),
                        arguments.get(arguments.size() - 1));
            default -> type == null ? Expressions.call(name, arguments) : Expressions.cast(arguments.get(0), type);
        };
    }

    private static Expression typedLiteral(String type, String text) {
        return switch (type) {
            case "days" -> new Literal(Long.parseLong(text) * MICROS_PER_DAY, Type.INTERVAL_DAY_SECOND);
            case "hours" -> new Literal(Long.parseLong(text) * MICROS_PER_DAY / 24, Type.INTERVAL_DAY_SECOND);
            case "months" -> new Literal(Long.parseLong(text), Type.INTERVAL_YEAR_MONTH);
            default -> literal(type(type), text);
        };
    }

    private static Expression bareLiteral(String word) {
        if (word.equals("null")) {
            return new Literal(null, Type.VARCHAR);
        }
        if (word.equals("true") || word.equals("false")) {
            return literal(Type.BOOLEAN, word);
        }
        if (word.contains("e")) {
            return literal(Type.DOUBLE, word);
        }
        BigDecimal number = new BigDecimal(word);
        if (number.scale() > 0) {
            return literal(Type.decimal(Math.max(number.precision(), number.scale()), number.scale()), word);
        }
        return literal(number.unscaledValue().bitLength() < Integer.SIZE ? Type.INTEGER : Type.BIGINT, word);
    }

    private static Literal literal(Type type, String text) {
        return new Literal(requireNonNull(ValueText.parse(type, text, Fixture.ZONE), text), type);
    }

    private static Type type(String name) {
        if (name.startsWith("decimal(")) {
            String[] parts = name.split("[(,)]", -1);
            return Type.decimal(Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
        }
        return Stream.of(Kind.values())
                .filter(kind -> kind.name().equalsIgnoreCase(name))
                .map(Type::plain)
                .findFirst()
                .orElse(null);
    }

    private static String unquote(String token) {
        return token.substring(1, token.length() - 1).replace("''", "'");
    }

    private String take() {
        String taken = next;
        next = tokens.find() ? tokens.group(1) : "";
        return taken;
    }
}
