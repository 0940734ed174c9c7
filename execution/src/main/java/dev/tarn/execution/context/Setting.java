package dev.tarn.execution.context;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.ByteSize;
import dev.tarn.core.text.NearNames;
import dev.tarn.core.vector.Batch;
import dev.tarn.projection.Walk;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;

/** Something that SET or a hint can change. */
public final class Setting<T> {
    public static final Setting<Integer> THREADS =
            count("threads", Runtime.getRuntime().availableProcessors(), 1, 1024);
    public static final Setting<Long> MEMORY_LIMIT =
            new Setting<>("memory_limit", Runtime.getRuntime().maxMemory(), "a size such as '512MB'", ByteSize::parse);
    public static final Setting<String> TEMP_DIRECTORY =
            new Setting<>("temp_directory", System.getProperty("java.io.tmpdir", "."), "a folder", text -> text);
    public static final Setting<ZoneId> TIME_ZONE =
            new Setting<>("time_zone", ZoneOffset.UTC, "a zone such as 'Europe/Berlin' or '+02:00'", ZoneId::of);
    public static final Setting<Integer> MAX_PARTITIONS =
            count("max_partitions", Walk.DEFAULT_MAX_PARTITIONS, 1, Integer.MAX_VALUE);
    public static final Setting<Integer> PROJECTION_MAX_PATHS =
            count("projection_max_paths", Walk.DEFAULT_MAX_LISTED_PATHS, -1, Integer.MAX_VALUE);
    public static final Setting<Integer> MAX_RECURSION_DEPTH =
            count("max_recursion_depth", 100_000, 1, Integer.MAX_VALUE - 1);
    public static final Setting<Integer> COPY_MAX_FILES = count("copy_max_files", 10_000, 1, Integer.MAX_VALUE);
    /** A write needs four for its locks, its spill file and one data file. */
    public static final Setting<Integer> COPY_MAX_OPEN_FILES = count("copy_max_open_files", 100, 4, Integer.MAX_VALUE);

    /** For tests: the most rows in a batch that a source makes. */
    public static final Setting<Integer> DEBUG_BATCH_ROWS =
            count("debug_batch_rows", Batch.CAPACITY, 1, Batch.CAPACITY);
    /** For tests: false makes scans read every partition and row group that exists, and filter the rows. */
    public static final Setting<Boolean> DEBUG_PRUNING =
            new Setting<>("debug_pruning", true, "true or false", Setting::parseBoolean);

    /** For tests: true makes every operator that can spill do so, however little it holds. */
    public static final Setting<Boolean> DEBUG_SPILL =
            new Setting<>("debug_spill", false, "true or false", Setting::parseBoolean);

    private static final List<Setting<?>> ALL = List.of(
            THREADS,
            MEMORY_LIMIT,
            TEMP_DIRECTORY,
            TIME_ZONE,
            MAX_PARTITIONS,
            PROJECTION_MAX_PATHS,
            MAX_RECURSION_DEPTH,
            COPY_MAX_FILES,
            COPY_MAX_OPEN_FILES,
            DEBUG_BATCH_ROWS,
            DEBUG_SPILL,
            DEBUG_PRUNING);

    private final String name;
    private final T defaultValue;
    private final String expected;
    private final Function<String, T> parser;

    private Setting(String name, T defaultValue, String expected, Function<String, T> parser) {
        this.name = name;
        this.defaultValue = defaultValue;
        this.expected = expected;
        this.parser = parser;
    }

    public String name() {
        return name;
    }

    T defaultValue() {
        return defaultValue;
    }

    String expected() {
        return expected;
    }

    Function<String, T> parser() {
        return parser;
    }

    /** Those that are meant for users. */
    public static List<String> names() {
        return ALL.stream()
                .map(Setting::name)
                .filter(name -> !name.startsWith("debug_"))
                .toList();
    }

    static Setting<?> named(String name) {
        for (Setting<?> setting : ALL) {
            if (setting.name.equals(name)) {
                return setting;
            }
        }
        String known = String.join(", ", names());
        throw new TarnException(
                ErrorCode.INVALID_OPTION,
                "There is no setting '" + name + "'." + NearNames.suggest(name, names()) + " There are: " + known
                        + ", and Hadoop's fs.*");
    }

    private static Setting<Integer> count(String name, int defaultValue, int min, int max) {
        return new Setting<>(name, defaultValue, "a whole number from " + min + " to " + max, text -> {
            int value = Integer.parseInt(text);
            if (value < min || value > max) {
                throw new IllegalArgumentException(text);
            }
            return value;
        });
    }

    private static boolean parseBoolean(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new IllegalArgumentException(text);
        };
    }
}
