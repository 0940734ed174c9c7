import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Writes a base class for each of JDBC's large interfaces at build time, so that the driver's own classes hold only what
 * it supports. Every method throws {@code SQLFeatureNotSupportedException}, but for {@code DatabaseMetaData}'s
 * questions, which tools expect to be answered: with false, or with 0 for "no limit"; and for the getters that
 * take a column's name, which call those that take its position.
 *
 * <p>The argument is the folder for the sources.
 */
final class BaseGenerator {
    private static final List<Class<?>> INTERFACES =
            List.of(Connection.class, Statement.class, PreparedStatement.class, ResultSet.class, DatabaseMetaData.class);
    private static final String CLASS = """
            package dev.tarn.jdbc;

            @org.jspecify.annotations.NullUnmarked
            abstract class Refusing%s extends %s implements %s {
            %s}
            """;
    private static final String PREPARED_CONSTRUCTOR =
            "    RefusingPreparedStatement(TarnConnection connection) { super(connection); }\n";

    public static void main(String[] arguments) throws IOException {
        Path folder = Files.createDirectories(Path.of(arguments[0]));
        for (Class<?> type : INTERFACES) {
            String methods = Arrays.stream(type.getDeclaredMethods())
                    .filter(method -> !method.isDefault())
                    .filter(method -> List.of(method.getExceptionTypes()).contains(SQLException.class))
                    .map(BaseGenerator::override)
                    .sorted()
                    .collect(joining());
            String parent = type == PreparedStatement.class ? "TarnStatement" : "SelfWrapper";
            String constructor = type == PreparedStatement.class ? PREPARED_CONSTRUCTOR : "";
            String source = CLASS.formatted(type.getSimpleName(), parent, type.getName(), constructor + methods);
            Files.writeString(folder.resolve("Refusing" + type.getSimpleName() + ".java"), source);
        }
    }

    private static String override(Method method) {
        String parameters = IntStream.range(0, method.getParameterCount())
                .mapToObj(i -> method.getGenericParameterTypes()[i].getTypeName() + " p" + i)
                .collect(joining(", "));
        return "    %spublic %s%s %s(%s) throws java.sql.SQLException { %s; }\n"
                .formatted(
                        method.isAnnotationPresent(Deprecated.class) ? "@Deprecated " : "",
                        method.getTypeParameters().length > 0 ? "<T> " : "",
                        method.getGenericReturnType().getTypeName(),
                        method.getName(),
                        parameters,
                        body(method));
    }

    private static String body(Method method) {
        Class<?> owner = method.getDeclaringClass();
        if (owner == DatabaseMetaData.class && method.getReturnType() == boolean.class) {
            return "return false";
        }
        if (owner == DatabaseMetaData.class && method.getName().startsWith("getMax")) {
            return "return 0";
        }
        Class<?>[] parameters = method.getParameterTypes();
        if (owner == ResultSet.class && method.getName().startsWith("get") && parameters.length > 0
                && parameters[0] == String.class) {
            return "return " + method.getName() + "(findColumn(p0)" + (parameters.length > 1 ? ", p1)" : ")");
        }
        return "throw Errors.notSupported(\"" + owner.getSimpleName() + "." + method.getName() + "\")";
    }
}
