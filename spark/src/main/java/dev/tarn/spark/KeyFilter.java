package dev.tarn.spark;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.type.Column;
import dev.tarn.projection.Entry;
import dev.tarn.projection.Partition;
import dev.tarn.projection.PartitionFilter;
import dev.tarn.spark.read.SparkTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.InSet;
import org.apache.spark.sql.execution.InSubqueryExec;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.jdk.javaapi.CollectionConverters;

/**
 * Spark's filters, as far as they concern a table's keys and {@code $path}. What a constraint cannot express, Spark
 * evaluates for each folder, as soon as the keys that it reads are known.
 */
final class KeyFilter implements PartitionFilter {
    /** A filter over a row of the keys and then the path, and the positions that it reads. */
    private record Condition(Expression bound, BitSet reads) {}

    private final List<Column> keys;
    private final SQLConf settings;
    private final Constraint constraint;
    private final List<Condition> conditions = new ArrayList<>();
    private final BitSet judged = new BitSet();

    KeyFilter(List<Column> keys, List<Expression> filters, SQLConf settings) {
        this.keys = keys;
        this.settings = settings;
        Constraint all = Constraint.ALL;
        for (Expression offered : filters) {
            Expression filter = withValues(offered);
            Constraint expressed = new KeyConstraints(keys).where(filter, true);
            all = all.and(expressed);
            BitSet reads = new BitSet();
            Expression bound = bind(filter, reads);
            if (!reads.get(inFiles())) {
                conditions.add(new Condition(bound, reads));
                if (!expressed.exact()) {
                    judged.or(reads);
                }
            }
        }
        this.constraint = all;
    }

    @Override
    public Constraint constraint() {
        return constraint;
    }

    @Override
    public boolean judges(int column) {
        return judged.get(column);
    }

    @Override
    public BitSet mayMatch(List<@Nullable Object[]> candidates, BitSet known) {
        BitSet matching = new BitSet();
        for (int i = 0; i < candidates.size(); i++) {
            matching.set(i, mayHold(row(Arrays.asList(candidates.get(i)), known), known));
        }
        return matching;
    }

    boolean mayMatch(Partition partition, Entry file) {
        BitSet known = new BitSet();
        known.set(0, path() + 1);
        InternalRow row = row(partition.values(), known);
        row.update(path(), UTF8String.fromString(file.location().text()));
        return mayHold(row, known);
    }

    private InternalRow row(List<@Nullable Object> values, BitSet known) {
        InternalRow row = new GenericInternalRow(path() + 1);
        for (int key = 0; key < keys.size(); key++) {
            if (known.get(key)) {
                row.update(key, SparkTypes.toSpark(keys.get(key).type(), values.get(key)));
            }
        }
        return row;
    }

    /** Expressions keep state, and some read the session's settings, which a listing's thread does not have. */
    private synchronized boolean mayHold(InternalRow row, BitSet known) {
        return SQLConf.withExistingConf(
                settings,
                () -> conditions.stream()
                        .filter(condition -> condition.reads.stream().allMatch(known::get))
                        .allMatch(condition -> mayHold(condition.bound, row)));
    }

    private static boolean mayHold(Expression condition, InternalRow row) {
        try {
            return Boolean.TRUE.equals(condition.eval(row));
        } catch (Exception undecided) {
            // Spark raises it again if a row gets as far as this filter. Scala throws checked exceptions unannounced.
            return true;
        }
    }

    /** A run-time filter comes as a subquery that has been run. */
    private static Expression withValues(Expression filter) {
        return filter instanceof InSubqueryExec in && in.values().isDefined()
                ? new InSet(
                        in.child(),
                        CollectionConverters.asScala(Arrays.asList(in.values().get()))
                                .toSet())
                : filter;
    }

    private Expression bind(Expression expression, BitSet reads) {
        if (!(expression instanceof Attribute column)) {
            return expression.mapChildren(child -> bind(child, reads));
        }
        int key = Column.indexOf(keys, column.name());
        int position = key >= 0 ? key : column.name().equalsIgnoreCase(TarnTable.PATH) ? path() : inFiles();
        reads.set(position);
        return new BoundReference(position, column.dataType(), true);
    }

    private int path() {
        return keys.size();
    }

    /** Stands for every column that only the files can give. */
    private int inFiles() {
        return path() + 1;
    }
}
