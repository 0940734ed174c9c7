package dev.tarn.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.spark.read.SparkTypes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GreaterThan;
import org.apache.spark.sql.catalyst.expressions.GreaterThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.In;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.LessThanOrEqual;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.StartsWith;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.unsafe.types.UTF8String;
import org.junit.jupiter.api.Test;
import scala.jdk.javaapi.CollectionConverters;

class KeyConstraintsTest {
    private static final List<Column> KEYS = List.of(new Column("x", Type.DOUBLE), new Column("s", Type.VARCHAR));
    private static final List<List<Object>> VALUES = List.of(
            Arrays.asList(null, -1.0, -0.0, 0.0, 2.0, Double.NaN),
            Arrays.asList(null, text(""), text("a"), text("ab"), text("b"), text("é")));

    private final Random random = new Random(8);

    @Test
    void aConstraintAdmitsJustThePartitionsThatSparkDoes() {
        BitSet known = new BitSet();
        known.set(0, KEYS.size());
        for (int round = 0; round < 500; round++) {
            Expression condition = condition(3);
            KeyFilter filter = new KeyFilter(KEYS, List.of(condition), new SQLConf());
            Constraint constraint = filter.constraint();
            assertThat(constraint.exact()).isTrue();
            for (Object x : VALUES.get(0)) {
                for (Object s : VALUES.get(1)) {
                    Object[] row = {SparkTypes.toTarn(Type.DOUBLE, x), SparkTypes.toTarn(Type.VARCHAR, s)};
                    assertThat(constraint.accepts(Arrays.asList(row)))
                            .as("%s for %s, %s", condition, x, s)
                            .isEqualTo(filter.mayMatch(Collections.singletonList(row), known)
                                    .get(0));
                }
            }
        }
    }

    private Expression condition(int depth) {
        int key = random.nextInt(KEYS.size());
        Expression column = DataTypeUtils.toAttribute(SparkTypes.schemaOf(KEYS).fields()[key]);
        boolean mirrored = random.nextBoolean();
        Expression left = mirrored ? literal(key) : column;
        Expression right = mirrored ? column : literal(key);
        return switch (depth > 0 && random.nextInt(4) > 0 ? random.nextInt(3) : 3 + random.nextInt(10)) {
            case 0 -> new And(condition(depth - 1), condition(depth - 1));
            case 1 -> new Or(condition(depth - 1), condition(depth - 1));
            case 2 -> new Not(condition(depth - 1));
            case 3 -> new EqualTo(left, right);
            case 4 -> new EqualNullSafe(left, right);
            case 5 -> new LessThan(left, right);
            case 6 -> new LessThanOrEqual(left, right);
            case 7 -> new GreaterThan(left, right);
            case 8 -> new GreaterThanOrEqual(left, right);
            case 9 -> new IsNull(column);
            case 10 -> key == 1 ? new StartsWith(column, literal(key)) : new IsNotNull(column);
            default ->
                new In(
                        column,
                        CollectionConverters.asScala(List.of(literal(key), literal(key)))
                                .toSeq());
        };
    }

    private Expression literal(int key) {
        List<Object> values = VALUES.get(key);
        return new Literal(values.get(random.nextInt(values.size())), SparkTypes.of(KEYS.get(key)));
    }

    private static UTF8String text(String text) {
        return UTF8String.fromString(text);
    }
}
