package dev.tarn.projection;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A folder of data, and a single value for each partition column. */
public record Partition(Location folder, List<@Nullable Object> values) {
    /** Values that are equal as lists exactly if they are in SQL: rows of either zero make one partition. */
    public static List<@Nullable Object> canonical(List<@Nullable Object> values) {
        List<@Nullable Object> canonical = new ArrayList<>(values);
        canonical.replaceAll(value -> value instanceof Double number ? (Object) (number + 0.0) : value);
        return canonical;
    }
}
