package dev.tarn.projection.projected;

import dev.tarn.projection.walk.Branch;
import java.util.HashMap;
import java.util.Map;

/**
 * One way to read the path to a folder as the start of a template.
 *
 * @param position the part of the template that comes next
 * @param pending the start of that part's text, if it began in a folder above
 * @param repeats the text of each column that was read and has a placeholder still to come
 */
record Cursor(int position, String pending, Map<Integer, String> repeats, Branch branch) {
    static Cursor start(Branch root) {
        return new Cursor(0, "", Map.of(), root);
    }

    Cursor next(Branch below) {
        return new Cursor(position + 1, "", repeats, below);
    }

    Cursor extend(String text) {
        return new Cursor(position, pending + text, repeats, branch);
    }

    Cursor remember(int column, String text) {
        Map<Integer, String> more = new HashMap<>(repeats);
        more.put(column, text);
        return new Cursor(position, pending, more, branch);
    }
}
