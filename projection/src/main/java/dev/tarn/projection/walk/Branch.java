package dev.tarn.projection.walk;

import dev.tarn.core.domain.Constraint;
import dev.tarn.core.domain.Domain;
import dev.tarn.projection.Location;
import dev.tarn.projection.Partition;
import dev.tarn.projection.PartitionFilter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The partition values on the way to a folder, and the boxes of the constraint that they leave. Dropping boxes on the way
 * down is what keeps "December 2023 or January 2024" out of January 2023. Immutable.
 */
public final class Branch {
    private final @Nullable Object[] values;
    private final BitSet known;
    private final Constraint constraint;

    private Branch(@Nullable Object[] values, BitSet known, Constraint constraint) {
        this.values = values;
        this.known = known;
        this.constraint = constraint;
    }

    public static Branch root(int columns, Constraint constraint) {
        return new Branch(new Object[columns], new BitSet(), constraint);
    }

    /** The items below which a row could match. Their branches are this one, or continue it. */
    public <T> List<T> prune(List<T> items, Function<T, Branch> branchOf, PartitionFilter filter) {
        BitSet keep = new BitSet();
        for (int start = 0, end = 0; start < items.size(); start = end) {
            BitSet columns = branchOf.apply(items.get(start)).known;
            List<@Nullable Object[]> candidates = new ArrayList<>();
            for (; end < items.size() && branchOf.apply(items.get(end)).known.equals(columns); end++) {
                candidates.add(branchOf.apply(items.get(end)).values);
            }
            if (columns.equals(known)) {
                keep.set(start, end);
            } else {
                BitSet matches = filter.mayMatch(candidates, columns);
                for (int i = start; i < end; i++) {
                    keep.set(i, matches.get(i - start));
                }
            }
        }
        return keep.cardinality() == items.size()
                ? items
                : keep.stream().mapToObj(items::get).toList();
    }

    /** Null if the constraint rules the value out. */
    public @Nullable Branch with(int column, @Nullable Object value) {
        List<Map<Integer, Domain>> boxes = new ArrayList<>();
        for (Map<Integer, Domain> box : constraint.boxes()) {
            Domain domain = box.get(column);
            if (domain == null || domain.contains(value)) {
                boxes.add(box);
            }
        }
        if (boxes.isEmpty()) {
            return null;
        }
        @Nullable Object[] moreValues = values.clone();
        moreValues[column] = value;
        BitSet moreKnown = (BitSet) known.clone();
        moreKnown.set(column);
        boolean narrowed = boxes.size() < constraint.boxes().size();
        return new Branch(moreValues, moreKnown, narrowed ? new Constraint(boxes, constraint.exact()) : constraint);
    }

    public boolean isRoot() {
        return known.isEmpty();
    }

    public boolean knows(int column) {
        return known.get(column);
    }

    /** The values that the column can still take. */
    public Domain domain(int column) {
        return constraint.domain(column);
    }

    public List<@Nullable Object> values() {
        return Collections.unmodifiableList(Arrays.asList(values));
    }

    public Partition partitionAt(Location folder) {
        return new Partition(folder, values());
    }
}
