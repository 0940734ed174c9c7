package dev.tarn.execution.aggregate;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.nested.Packer;
import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.Batch;
import dev.tarn.core.vector.FlatVector;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An aggregate whose state is an object on the heap for each group, which is charged to the arena as it grows. */
final class Summaries<S extends Summaries.Summary<S>> implements Accumulator {
    interface Summary<S> {
        void add(Batch arguments, int row);

        /** Leaves the other as it is. */
        void merge(S other);

        /** About how much of the heap it takes. */
        long bytes();

        /** The result as a single value or, if it is nested, as the list of its items. Changes nothing. */
        @Nullable
        Object result();
    }

    private static final long OBJECT_BYTES = 64;

    private final List<@Nullable S> states = new ArrayList<>();
    private final Supplier<S> factory;
    private final Arena arena;
    private final Packer packer;
    private final Map<Type, FlatVector> slots = new HashMap<>();

    Summaries(Supplier<S> factory, Arena arena) {
        this.factory = factory;
        this.arena = arena;
        this.packer = new Packer(arena);
    }

    /** About how much of the heap a single value takes in a collection. */
    static long bytesOf(@Nullable Object value) {
        return OBJECT_BYTES + (value instanceof Bytes bytes ? bytes.length() : 0);
    }

    @Override
    public void grow(int groupCount) {
        int more = Math.max(groupCount - states.size(), 0);
        arena.charge((long) more * Long.BYTES);
        states.addAll(Collections.nCopies(more, null));
    }

    @Override
    public void add(Groups groups, Batch arguments) {
        long growth = 0;
        for (int row = 0; row < arguments.rowCount(); row++) {
            int group = groups.ids()[row];
            growth -= bytes(group);
            state(group).add(arguments, row);
            growth += bytes(group);
        }
        arena.charge(growth);
    }

    @Override
    @SuppressWarnings("unchecked")
    public void merge(Accumulator other, int[] otherGroups, int[] groups) {
        for (int i = 0; i < groups.length; i++) {
            S source = ((Summaries<S>) other).states.get(otherGroups[i]);
            if (source != null) {
                long before = bytes(groups[i]);
                state(groups[i]).merge(source);
                arena.charge(bytes(groups[i]) - before);
            }
        }
    }

    @Override
    public void write(int group, FlatVector results, int row) {
        S state = states.get(group);
        Object result = state == null ? null : state.result();
        if (!(result instanceof List<?> items)) {
            results.set(row, result);
            return;
        }
        synchronized (packer) {
            packer.clear();
            pack(results.type(), items);
            packer.finish(results, row);
        }
    }

    private void pack(Type type, List<?> items) {
        packer.begin();
        for (int i = 0; i < items.size(); i++) {
            if (items.get(i) instanceof List<?> inner) {
                pack(type.itemType(i), inner);
                packer.end();
            } else {
                FlatVector slot = slots.computeIfAbsent(type.itemType(i), item -> new FlatVector(item, arena))
                        .reset(1);
                slot.set(0, items.get(i));
                packer.add(slot, 0);
            }
        }
    }

    private long bytes(int group) {
        S state = states.get(group);
        return state == null ? 0 : 2 * OBJECT_BYTES + state.bytes();
    }

    private S state(int group) {
        S state = states.get(group);
        if (state == null) {
            state = factory.get();
            states.set(group, state);
        }
        return state;
    }
}
