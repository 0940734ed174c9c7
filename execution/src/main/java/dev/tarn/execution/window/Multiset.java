package dev.tarn.execution.window;

import dev.tarn.core.memory.Arena;
import java.util.Arrays;

/** Counts how often each number is in a frame, and lists those that are in it at all. */
final class Multiset {
    private final Arena arena;
    private int[] counts = new int[0];

    /** For a present number, its place in the list, and the moment at which it came. */
    private int[] places = new int[0];

    private int[] arrivals = new int[0];
    private int[] present = new int[0];
    private int size;

    Multiset(Arena arena) {
        this.arena = arena;
    }

    int size() {
        return size;
    }

    int get(int index) {
        return present[index];
    }

    void add(int number, int moment) {
        if (number >= counts.length) {
            grow(2 * number + 1);
        }
        if (counts[number]++ == 0) {
            arrivals[number] = moment;
            places[number] = size;
            present[size++] = number;
        }
    }

    /** Tells whether that was the last of the number. */
    boolean remove(int number) {
        if (--counts[number] > 0) {
            return false;
        }
        int last = present[--size];
        present[places[number]] = last;
        places[last] = places[number];
        return true;
    }

    /** The moment at which a number last came, which from now on counts as 0. */
    int takeArrival(int number) {
        int moment = arrivals[number];
        arrivals[number] = 0;
        return moment;
    }

    private void grow(int capacity) {
        arena.charge(4L * Integer.BYTES * (capacity - counts.length));
        counts = Arrays.copyOf(counts, capacity);
        places = Arrays.copyOf(places, capacity);
        arrivals = Arrays.copyOf(arrivals, capacity);
        present = Arrays.copyOf(present, capacity);
    }
}
