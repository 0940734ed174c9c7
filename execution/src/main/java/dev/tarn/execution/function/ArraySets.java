package dev.tarn.execution.function;

import dev.tarn.core.nested.Packed;
import dev.tarn.core.nested.Packer;
import dev.tarn.core.type.Bytes;
import dev.tarn.execution.function.kernel.Row;
import dev.tarn.execution.function.kernel.RowFunction;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** The bodies of the functions that order an array's elements or take them as a set, in which NULL is one like any other. */
final class ArraySets {
    private final Items elements;

    ArraySets(Binding call) {
        this.elements = new Items(call.argument(0).itemType(0));
    }

    RowFunction extreme(boolean greatest) {
        return row -> {
            Packed items = row.items(0);
            if (items.count() == 0 || ArrayBodies.hasNull(items)) {
                row.setNull();
                return;
            }
            List<Bytes> keys = elements.keys(items);
            row.setItem(items, keys.indexOf(greatest ? Collections.max(keys) : Collections.min(keys)));
        };
    }

    BiConsumer<Row, Packer> sort(boolean descending) {
        return sortBy(0, elements, descending);
    }

    /** Orders the first argument by the elements of another, which is as long. Ties keep their order. */
    BiConsumer<Row, Packer> sortBy(int argument, Items order, boolean descending) {
        return (row, out) -> {
            Packed items = row.items(0);
            Packed keys = row.items(argument);
            Comparator<Integer> ascending = Comparator.comparing(order.keys(keys)::get);
            IntStream.range(0, items.count())
                    .boxed()
                    .sorted(Comparator.<Integer, Boolean>comparing(keys::isNull)
                            .thenComparing(descending ? ascending.reversed() : ascending))
                    .forEachOrdered(item -> elements.copy(items, item, out));
        };
    }

    void union(Row row, Packer out) {
        Set<Bytes> seen = new HashSet<>();
        for (int i = 0; i < row.argumentCount(); i++) {
            copyIf(row.items(i), seen::add, out);
        }
    }

    /** The distinct elements of the first array that are in the second, or that are not. */
    BiConsumer<Row, Packer> keep(boolean shared) {
        return (row, out) -> {
            Set<Bytes> others = new HashSet<>(elements.keys(row.items(1)));
            copyIf(row.items(0), shared ? others::remove : others::add, out);
        };
    }

    void overlap(Row row) {
        Packed left = row.items(0);
        Packed right = row.items(1);
        Set<Bytes> others = new HashSet<>(elements.keys(right));
        boolean found = IntStream.range(0, left.count())
                .anyMatch(i -> !left.isNull(i) && others.contains(elements.key(left, i)));
        row.setBoolean(found);
        if (!found
                && left.count() > 0
                && right.count() > 0
                && (ArrayBodies.hasNull(left) || ArrayBodies.hasNull(right))) {
            row.setNull();
        }
    }

    private void copyIf(Packed items, Predicate<Bytes> wanted, Packer out) {
        for (int i = 0; i < items.count(); i++) {
            if (wanted.test(elements.key(items, i))) {
                elements.copy(items, i, out);
            }
        }
    }
}
