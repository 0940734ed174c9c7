package dev.tarn.execution.hash;

import dev.tarn.core.memory.Memory;

/** Numbers words that arrive in ascending order, as those of a clustered key do, by their places in a sorted array. */
final class AscendingWords {
    private AscendingWords() {}

    /** Whether the words never fall, from {@code last} on. */
    static boolean continues(long last, long words, int count) {
        long previous = last;
        for (int i = 0; i < count; i++) {
            long word = Memory.getLong(words + 8L * i);
            if (word < previous) {
                return false;
            }
            previous = word;
        }
        return true;
    }

    /** Stores the new ones among words that continue the array, and returns its size. Runs end unpredictably. */
    static int append(long stored, int size, long words, int count, int[] ids) {
        long previous = size == 0 ? ~Memory.getLong(words) : Memory.getLong(stored + 8L * (size - 1));
        int id = size - 1;
        for (int i = 0; i < count; i++) {
            long word = Memory.getLong(words + 8L * i);
            long difference = word ^ previous;
            id += (int) ((difference | -difference) >>> 63);
            Memory.putLong(stored + 8L * id, word);
            ids[i] = id;
            previous = word;
        }
        return id + 1;
    }

    /** A word that lies near the one before it, as in another ascending table, needs no search. */
    static void find(long stored, int size, long words, int count, int[] ids) {
        int place = 0;
        for (int i = 0; i < count; i++) {
            long word = Memory.getLong(words + 8L * i);
            if (!belongsAt(stored, size, place, word)) {
                place = place < size && belongsAt(stored, size, place + 1, word)
                        ? place + 1
                        : search(stored, size, word);
            }
            ids[i] = place < size && Memory.getLong(stored + 8L * place) == word ? place : Entries.ABSENT;
        }
    }

    private static boolean belongsAt(long stored, int size, int place, long word) {
        return (place == 0 || Memory.getLong(stored + 8L * (place - 1)) < word)
                && (place == size || word <= Memory.getLong(stored + 8L * place));
    }

    /** The first place whose word is not less. */
    private static int search(long stored, int size, long word) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (Memory.getLong(stored + 8L * middle) < word) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
