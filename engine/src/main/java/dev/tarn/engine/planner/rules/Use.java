package dev.tarn.engine.planner.rules;

import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** The parts of a value that a plan looks at. Whether it is NULL, and how many items it has, always count. Immutable. */
record Use(boolean whole, Map<Integer, Use> children) {
    static final Use WHOLE = new Use(true, Map.of());
    static final Use SHAPE = new Use(false, Map.of());

    /** @param child the index among the children of the value's type */
    static Use ofChild(int child, Use use) {
        return new Use(false, Map.of(child, use));
    }

    Use plus(Use other) {
        if (whole || other.whole) {
            return WHOLE;
        }
        Map<Integer, Use> both = new HashMap<>(children);
        other.children.forEach((child, use) -> both.merge(child, use, Use::plus));
        return new Use(false, both);
    }

    /** The type without the fields that are not used. A struct keeps at least one, and a map's key stays whole. */
    Type narrow(Type type) {
        if (whole || !type.isNested() || !hasDistinctNames(type)) {
            return type;
        }
        List<Column> kept = new ArrayList<>();
        for (int i = 0; i < type.children().size(); i++) {
            Column child = type.children().get(i);
            if (type.kind() == Kind.MAP && i == 0) {
                kept.add(child);
            } else if (type.kind() != Kind.STRUCT
                    || children.containsKey(i)
                    || (children.isEmpty() && i == cheapestField(type))) {
                kept.add(
                        new Column(child.name(), children.getOrDefault(i, SHAPE).narrow(child.type())));
            }
        }
        return new Type(type.kind(), 0, 0, List.copyOf(kept));
    }

    private static int cheapestField(Type struct) {
        return IntStream.range(0, struct.children().size())
                .filter(i -> struct.itemType(i).layout() != Layout.BYTES)
                .findFirst()
                .orElse(0);
    }

    private static boolean hasDistinctNames(Type type) {
        Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
        return type.children().stream().allMatch(child -> names.add(child.name()));
    }
}
