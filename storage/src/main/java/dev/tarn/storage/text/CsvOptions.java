package dev.tarn.storage.text;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.text.Names;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Type;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The options of {@code read_csv}. What is null, or {@link Dialect#NONE}, is worked out from each file.
 *
 * @param columns all columns, by position; or none
 * @param names the names of the first columns
 * @param typesByName the types of some columns
 * @param typesByPosition the types of the first columns
 */
public record CsvOptions(
        int delimiter,
        int quote,
        int escape,
        @Nullable Boolean header,
        @Nullable Integer skip,
        List<String> nullTexts,
        List<Column> columns,
        List<String> names,
        List<Column> typesByName,
        List<Type> typesByPosition,
        boolean allVarchar,
        @Nullable String dateFormat,
        @Nullable String timestampFormat,
        int decimalSeparator,
        Charset encoding,
        boolean ignoreErrors,
        boolean skipEmptyRows) {
    private static final List<String> NAMES = List.of(
            "delim",
            "quote",
            "escape",
            "header",
            "skip",
            "nullstr",
            "columns",
            "names",
            "types",
            "all_varchar",
            "dateformat",
            "timestampformat",
            "decimal_separator",
            "encoding",
            "ignore_errors",
            "skip_empty_rows",
            "auto_detect",
            "sample_size");
    private static final Map<String, String> ALIASES = Map.of(
            "sep",
            "delim",
            "delimiter",
            "delim",
            "null",
            "nullstr",
            "dtypes",
            "types",
            "column_types",
            "types",
            "column_names",
            "names");
    /** What {@code auto_detect = false} assumes in place of looking. */
    private static final Map<String, Object> UNDETECTED = Map.of("delim", ",", "header", false, "skip", 0);

    /**
     * Checks and converts the options as the user wrote them, less those that every read function has.
     *
     * @param named each value is a String, a Boolean, a Number, a List of those, or a Map from names to Strings in the
     *     order written
     * @param typeNames reads the name of a SQL type
     */
    public static CsvOptions of(Map<String, ?> named, Function<String, Type> typeNames) {
        Given given = new Given(named, typeNames);
        if (Boolean.FALSE.equals(given.flag("auto_detect"))) {
            if (given.columns("columns").isEmpty()) {
                throw invalid("auto_detect", "false only together with the option columns");
            }
            UNDETECTED.forEach(given.values::putIfAbsent);
        }
        // No type rests on a sample alone, so the sample's size changes nothing.
        if (!given.values.getOrDefault("sample_size", -1).toString().matches("-1|[1-9][0-9]*")) {
            throw invalid("sample_size", "a number of rows, or -1");
        }
        List<String> names = given.texts("names");
        if (names.contains("") || !Names.distinct(names).equals(names)) {
            throw invalid("names", "each name once, and no empty one");
        }
        if (!names.isEmpty() && given.values.containsKey("columns")) {
            throw invalid("names", "the place of columns; give one of them");
        }
        int delimiter = given.character("delim", Dialect.NONE);
        int quote = given.character("quote", '"');
        int escape = given.character("escape", Dialect.NONE);
        Dialect.checkDistinct("delim", delimiter, quote);
        Dialect.checkDistinct("delim", delimiter, escape);
        int decimalSeparator = given.character("decimal_separator", Dialect.NONE);
        if (decimalSeparator != Dialect.NONE && decimalSeparator != '.' && decimalSeparator != ',') {
            throw invalid("decimal_separator", "'.' or ','");
        }
        String encoding = given.text("encoding");
        boolean typesAreListed = given.values.get("types") instanceof List;
        return new CsvOptions(
                delimiter,
                quote,
                escape == quote ? Dialect.NONE : escape,
                given.flag("header"),
                given.count("skip"),
                Stream.concat(Stream.of(""), given.texts("nullstr").stream()).toList(),
                given.columns("columns"),
                names,
                typesAreListed ? List.of() : given.columns("types"),
                typesAreListed ? given.texts("types").stream().map(typeNames).toList() : List.of(),
                Boolean.TRUE.equals(given.flag("all_varchar")),
                given.pattern("dateformat"),
                given.pattern("timestampformat"),
                decimalSeparator,
                Framing.charset("encoding", encoding == null ? "UTF-8" : encoding),
                Boolean.TRUE.equals(given.flag("ignore_errors")),
                !Boolean.FALSE.equals(given.flag("skip_empty_rows")));
    }

    private static TarnException invalid(String option, String expected) {
        return new TarnException(ErrorCode.INVALID_OPTION, "The option " + option + " of read_csv takes " + expected);
    }

    private static final class Given {
        private final Map<String, Object> values = new HashMap<>();
        private final Function<String, Type> typeNames;

        Given(Map<String, ?> named, Function<String, Type> typeNames) {
            this.typeNames = typeNames;
            named.forEach((written, value) -> {
                String lower = written.toLowerCase(Locale.ROOT);
                String name = ALIASES.getOrDefault(lower, lower);
                if (!NAMES.contains(name)) {
                    throw new TarnException(
                            ErrorCode.INVALID_OPTION,
                            "read_csv has no option " + written + "; it takes " + String.join(", ", NAMES)
                                    + ", filename, hive_partitioning and hive_types");
                }
                if (values.put(name, value) != null) {
                    throw invalid(name, "one value, and is given twice");
                }
            });
        }

        @Nullable
        String text(String option) {
            Object value = values.get(option);
            if (value == null || value instanceof String) {
                return (String) value;
            }
            throw invalid(option, "a string");
        }

        /** The empty string is no character. */
        int character(String option, int otherwise) {
            String text = text(option);
            return text == null ? otherwise : text.isEmpty() ? Dialect.NONE : Dialect.character(option, text);
        }

        @Nullable
        String pattern(String option) {
            String text = text(option);
            if (text != null) {
                StrptimePattern.check(option, text);
            }
            return text;
        }

        @Nullable
        Boolean flag(String option) {
            Object value = values.get(option);
            return value == null
                    ? null
                    : switch (value.toString().toLowerCase(Locale.ROOT)) {
                        case "true", "1" -> Boolean.TRUE;
                        case "false", "0" -> Boolean.FALSE;
                        default -> throw invalid(option, "true or false");
                    };
        }

        @Nullable
        Integer count(String option) {
            Object value = values.get(option);
            if (value != null && !value.toString().matches("[0-9]{1,9}")) {
                throw invalid(option, "a number of lines");
            }
            return value == null ? null : Integer.valueOf(value.toString());
        }

        List<String> texts(String option) {
            Object value = values.getOrDefault(option, List.of());
            List<String> texts = new ArrayList<>();
            for (Object element : value instanceof List<?> list ? list : List.of(value)) {
                if (!(element instanceof String text)) {
                    throw invalid(option, "a string or a list of strings");
                }
                texts.add(text);
            }
            return List.copyOf(texts);
        }

        List<Column> columns(String option) {
            if (!(values.getOrDefault(option, Map.of()) instanceof Map<?, ?> types)) {
                throw invalid(option, "names and types, as in {'id': 'BIGINT', 'zip': 'VARCHAR'}");
            }
            List<Column> columns = new ArrayList<>();
            types.forEach((name, type) -> {
                if (Column.indexOf(columns, name.toString()) >= 0) {
                    throw invalid(option, "each name once, and has " + name + " twice");
                }
                columns.add(new Column(name.toString(), typeNames.apply(type.toString())));
            });
            return List.copyOf(columns);
        }
    }
}
