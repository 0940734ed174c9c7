package dev.tarn.projection;

import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What a file's name says of its format. Readers and writers must agree on it, or an overwrite would leave rows behind. */
public final class Extensions {
    public static final Set<String> PARQUET = Set.of("parquet", "parq", "pq");
    public static final Set<String> JSON = Set.of("json", "jsonl", "ndjson");

    private static final Set<String> COMPRESSIONS =
            Set.of("gz", "gzip", "zst", "zstd", "bz2", "bzip2", "snappy", "lz4", "lzo", "deflate", "xz");
    /** What follows the dot in {@code log.2024-01-05}, {@code part.0001} and Spark's {@code part-0.c000} is none. */
    private static final Pattern EXTENSION = Pattern.compile("(?!c[0-9]{3})\\p{L}[\\p{L}0-9]{0,7}");

    private Extensions() {}

    /** The extension of a name or a path, before any that names a compression: in lower case, with no dot, or empty. */
    public static String of(String name) {
        int dot = name.lastIndexOf('.');
        String suffix = dot < 0 ? "" : name.substring(dot + 1).toLowerCase(Locale.ROOT);
        if (COMPRESSIONS.contains(suffix)) {
            return of(name.substring(0, dot));
        }
        return EXTENSION.matcher(suffix).matches() ? suffix : "";
    }
}
