package dev.tarn.execution.expression;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.tarn.core.TarnException;
import dev.tarn.core.text.ValueText;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.Vector;
import dev.tarn.execution.expression.Expression.ColumnRef;
import dev.tarn.execution.expression.Expression.Literal;
import dev.tarn.execution.expression.Fixture.Encoding;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the lines of the example files, {@code call => value}, {@code call => value :: TYPE} or {@code call => error:
 * words}: as constants, and with each literal turned into a column of each encoding.
 */
class ExamplesTest {
    private final Fixture fixture = new Fixture();

    @AfterEach
    void close() {
        fixture.close();
    }

    static List<String> examples() throws IOException {
        List<String> lines = new ArrayList<>();
        for (String file : List.of("arithmetic", "casts", "logic", "text", "dates")) {
            try (InputStream text = ExamplesTest.class.getResourceAsStream(file + ".txt")) {
                new String(text.readAllBytes(), UTF_8)
                        .lines()
                        .filter(line -> line.contains(" => "))
                        .forEach(lines::add);
            }
        }
        return lines;
    }

    @ParameterizedTest
    @MethodSource("examples")
    void givesTheSameAnswerInEveryEncoding(String example) {
        String[] parts = example.split(" => | :: ", -1);
        List<Supplier<Object>> ways = new ArrayList<>();
        ways.add(() -> ConstantFolder.evaluate(Notation.parse(parts[0]), fixture.context));
        for (Encoding encoding : Encoding.values()) {
            ways.add(() -> evaluateOnColumns(Notation.parse(parts[0]), encoding));
        }
        for (Supplier<Object> way : ways) {
            if (parts[1].startsWith("error: ")) {
                assertThatThrownBy(way::get, example)
                        .isInstanceOf(TarnException.class)
                        .hasMessageContaining(parts[1].substring("error: ".length()));
                continue;
            }
            Object value = way.get();
            Type type = Notation.parse(parts[0]).type();
            assertThat(value == null ? "NULL" : ValueText.format(type, value, Fixture.ZONE))
                    .as(example)
                    .isEqualTo(parts[1]);
            if (parts.length > 2) {
                assertThat(type).as(example).hasToString(parts[2]);
            }
        }
    }

    /** The example is the last row, after one of NULLs where the encoding allows. */
    private Object evaluateOnColumns(Expression expression, Encoding encoding) {
        List<Vector> columns = new ArrayList<>();
        Expression onColumns = Expressions.rewrite(expression, part -> {
            if (!(part instanceof Literal literal)) {
                return part;
            }
            Object value = literal.value();
            Object first = encoding == Encoding.CONSTANT || expression instanceof Expression.Condition ? value : null;
            columns.add(fixture.vector(encoding, literal.type(), Arrays.asList(first, value)));
            return new ColumnRef(columns.size() - 1, literal.type());
        });
        Batch batch = new Batch(2, columns.toArray(Vector[]::new));
        return fixture.compiler.compile(onColumns).evaluate(batch).get(1);
    }
}
