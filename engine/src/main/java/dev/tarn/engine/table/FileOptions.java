package dev.tarn.engine.table;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import dev.tarn.parser.Parser;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The options that every read function has.
 *
 * @param keyTypes those of {@code hive_types}
 * @param nameColumn the column that {@code filename} asks for
 * @param others what is left for the format
 */
record FileOptions(
        boolean hivePartitioning,
        List<Column> keyTypes,
        @Nullable String nameColumn,
        Map<String, Object> others) {
    static final String NAMES = "filename, hive_partitioning, hive_types and union_by_name";

    static FileOptions of(Map<String, Object> written) {
        Map<String, Object> rest = new LinkedHashMap<>(written);
        boolean hivePartitioning = flag("hive_partitioning", rest.remove("hive_partitioning"), true);
        List<Column> keyTypes = keyTypes(rest.remove("hive_types"));
        if (!hivePartitioning && !keyTypes.isEmpty()) {
            throw invalid("hive_types needs hive_partitioning, which is false");
        }
        // Files are always united by name, which is never wrong where uniting by position is right.
        flag("union_by_name", rest.remove("union_by_name"), true);
        return new FileOptions(hivePartitioning, keyTypes, nameColumn(rest.remove("filename")), rest);
    }

    static Type parseType(String name) {
        try {
            return Parser.parseType(name);
        } catch (TarnException notAType) {
            throw new TarnException(
                    ErrorCode.INVALID_OPTION,
                    "'" + name + "' is not a type. Some are BIGINT, DOUBLE, DECIMAL(10,2), VARCHAR, DATE and TIMESTAMP",
                    notAType);
        }
    }

    static TarnException invalid(String message) {
        return new TarnException(ErrorCode.INVALID_OPTION, message);
    }

    private static @Nullable String nameColumn(@Nullable Object value) {
        if (value instanceof String name && !name.isEmpty() && truthOf(name) == null) {
            return name;
        }
        return flag("filename", value, false) ? "filename" : null;
    }

    private static List<Column> keyTypes(@Nullable Object value) {
        if (!(Objects.requireNonNullElse(value, Map.of()) instanceof Map<?, ?> types)) {
            throw invalid("The option hive_types takes keys and their types, as in {'day': 'DATE'}");
        }
        List<Column> keys = new ArrayList<>();
        types.forEach((name, type) -> {
            Column key = new Column(name.toString(), parseType(type.toString()));
            if (!KeyTypes.canBeKey(key.type())) {
                throw invalid("In hive_types, the key '" + name + "' cannot be of the type " + key.type());
            }
            keys.add(key);
        });
        return keys;
    }

    private static boolean flag(String option, @Nullable Object value, boolean otherwise) {
        Boolean truth = truthOf(Objects.requireNonNullElse(value, otherwise));
        if (truth == null) {
            throw invalid("The option " + option + " takes true or false");
        }
        return truth;
    }

    private static @Nullable Boolean truthOf(Object value) {
        return switch (value.toString().toLowerCase(Locale.ROOT)) {
            case "true", "1" -> true;
            case "false", "0" -> false;
            default -> null;
        };
    }
}
