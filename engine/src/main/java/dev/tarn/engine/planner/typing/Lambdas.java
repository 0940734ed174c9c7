package dev.tarn.engine.planner.typing;

import static java.util.stream.Collectors.joining;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.execution.expression.Expression;
import dev.tarn.execution.expression.Expression.Call;
import dev.tarn.execution.expression.Expression.Comparison;
import dev.tarn.execution.expression.Expression.Lambda;
import dev.tarn.execution.expression.Expression.Variable;
import dev.tarn.execution.expression.Expressions;
import dev.tarn.execution.function.FunctionInfo;
import dev.tarn.execution.function.Functions;
import dev.tarn.execution.library.FunctionLibrary;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Calls with lambdas, whose parameters get their types from the arguments before them. */
public final class Lambdas {
    /** A lambda as written: the names of its parameters, and what it makes of operands for them. */
    public record Body(List<String> parameters, Function<List<Operand>, Operand> rule) {}

    private static final int MAX_DEPTH = 12;

    private Lambdas() {}

    public static Operand call(String name, List<Operand> values, List<Body> bodies) {
        if (name.equals("array_sort") && values.size() == 1 && bodies.size() == 1) {
            Body order = bodies.get(0);
            return call(
                    "array_sort_by",
                    values,
                    List.of(order.parameters().size() == 2 ? rank(values.get(0), order) : order));
        }
        FunctionLibrary.requireScalar(name);
        if (!Functions.takesLambda(name)) {
            throw new TarnException(ErrorCode.TYPE_MISMATCH, name + " takes no lambda");
        }
        if (name.equals("reduce") != (bodies.size() == 2) || bodies.size() > 2 || values.isEmpty()) {
            throw usage(name);
        }
        if (values.get(0).type() == null) {
            return Operand.untypedNull();
        }
        if (bodies.size() == 2) {
            return reduce(values, bodies.get(0), bodies.get(1));
        }
        List<Type> parameters = new ArrayList<>();
        values.forEach(value -> parameters.addAll(itemTypes(name, value)));
        return resolve(name, values, bodies, List.of(apply(bodies.get(0), parameters)));
    }

    /** A construct that names its value several times. A random one is drawn once, and passed to it through a lambda. */
    static Operand drawingOnce(Operand value, UnaryOperator<Operand> construct) {
        if (Expressions.isDeterministic(value.expression())) {
            return construct.apply(value);
        }
        Body body = new Body(List.of("$drawn"), drawn -> construct.apply(drawn.get(0)));
        Operand results = call("transform", List.of(Calls.call("array_value", List.of(value))), List.of(body));
        return Calls.call("array_first", List.of(results));
    }

    /** The error for a call of such a function that has the wrong shape. */
    static TarnException usage(String name) {
        String signatures = Functions.list().stream()
                .filter(function -> function.name().equals(name))
                .map(FunctionInfo::signature)
                .collect(joining(", "));
        return new TarnException(
                ErrorCode.TYPE_MISMATCH, "Write " + signatures + ", where a function is a lambda such as x -> x > 0");
    }

    /** Makes a key of a comparator: the number of the array's elements that come before an element. */
    private static Body rank(Operand array, Body comparator) {
        List<String> names = comparator.parameters();
        Comparisons.checkRepeatable(array.expression(), "array_sort with a comparator");
        Expressions.rewrite(array.expression(), part -> {
            if (part instanceof Variable outer && outer.name().equals(names.get(0))) {
                throw new TarnException(
                        ErrorCode.INVALID_QUERY,
                        "The array of array_sort uses '" + outer.name()
                                + "'. Give the comparator's parameter another name");
            }
            return part;
        });
        return new Body(names.subList(0, 1), element -> {
            Body follows = new Body(
                    names.subList(1, 2),
                    other -> Comparisons.compare(
                            Comparison.GREATER,
                            comparator.rule().apply(List.of(element.get(0), other.get(0))),
                            Operand.of(Literals.bigint(0))));
            return Calls.call("cardinality", List.of(call("filter", List.of(array), List.of(follows))));
        });
    }

    /** The state is widened until it holds what a step makes of it. */
    private static Operand reduce(List<Operand> values, Body step, Body finish) {
        if (values.size() != 2) {
            throw usage("reduce");
        }
        Type element = itemTypes("reduce", values.get(0)).get(0);
        Type state = Objects.requireNonNullElse(values.get(1).type(), Type.UNKNOWN);
        while (true) {
            Operand next = apply(step, List.of(state, element));
            Type wider = Operand.commonTypeOrText(List.of(variable("state", state), next));
            if (wider.equals(state)) {
                return resolve(
                        "reduce",
                        List.of(values.get(0), Operand.of(values.get(1).as(state))),
                        List.of(step, finish),
                        List.of(next, apply(finish, List.of(state))));
            }
            if (depth(wider) > Math.max(depth(state), MAX_DEPTH)) {
                throw new TarnException(
                        ErrorCode.TYPE_MISMATCH,
                        "The state of reduce nests deeper at each step. Cast the first state to its type");
            }
            state = wider;
        }
    }

    private static int depth(Type type) {
        return 1
                + type.children().stream()
                        .mapToInt(child -> depth(child.type()))
                        .max()
                        .orElse(0);
    }

    private static List<Type> itemTypes(String name, Operand container) {
        Type type = Objects.requireNonNullElse(container.type(), Type.array(Type.UNKNOWN));
        if (!type.isNested()) {
            throw usage(name);
        }
        return Column.types(type.children());
    }

    private static Operand apply(Body body, List<Type> types) {
        List<String> names = body.parameters();
        if (names.size() != types.size()) {
            throw new TarnException(
                    ErrorCode.TYPE_MISMATCH,
                    "The lambda has " + names.size() + " parameters, and must have " + types.size() + " here");
        }
        return body.rule()
                .apply(IntStream.range(0, types.size())
                        .mapToObj(i -> variable(names.get(i), types.get(i)))
                        .toList());
    }

    private static Operand variable(String name, Type type) {
        return type.equals(Type.UNKNOWN) ? Operand.untypedNull() : Operand.of(new Variable(name, type));
    }

    private static Operand resolve(String name, List<Operand> values, List<Body> bodies, List<Operand> results) {
        Call call = Calls.registered(
                name, Stream.concat(values.stream(), results.stream()).toList());
        List<Expression> arguments = new ArrayList<>(call.arguments().subList(0, values.size()));
        for (Body body : bodies) {
            arguments.add(new Lambda(body.parameters(), call.arguments().get(arguments.size())));
        }
        return Operand.of(new Call(name, List.copyOf(arguments), call.type()));
    }
}
