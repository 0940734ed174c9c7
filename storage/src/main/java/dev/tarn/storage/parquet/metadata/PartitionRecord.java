package dev.tarn.storage.parquet.metadata;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The names and types of the partition columns, as a file's key-value metadata keeps them: {@code
 * day=DATE&price=DECIMAL(9,2)}, with names form-encoded. This is a stored format; another gets another key.
 */
public final class PartitionRecord {
    public static final String KEY = "tarn.partition_columns.v1";

    private static final Pattern COLUMN = Pattern.compile("([^=]*)=(?:DECIMAL\\((\\d+),(\\d+)\\)|([A-Z_]+))");

    private PartitionRecord() {}

    public static String encode(List<Column> columns) {
        return columns.stream()
                .map(column -> URLEncoder.encode(column.name(), UTF_8) + "=" + encode(column.type()))
                .collect(joining("&"));
    }

    /** A record that is not understood counts as none, which leaves the types to be inferred. */
    static List<Column> decode(String text) {
        List<Column> columns = new ArrayList<>();
        try {
            for (String part : text.split("&", -1)) {
                Matcher column = COLUMN.matcher(part);
                if (!column.matches()) {
                    return List.of();
                }
                columns.add(new Column(URLDecoder.decode(column.group(1), UTF_8), decodeType(column)));
            }
        } catch (IllegalArgumentException | TarnException notUnderstood) {
            return List.of();
        }
        return List.copyOf(columns);
    }

    private static String encode(Type type) {
        return type.kind() == Kind.DECIMAL ? type.toString() : type.kind().name();
    }

    private static Type decodeType(Matcher column) {
        if (column.group(4) == null) {
            return Type.decimal(Integer.parseInt(column.group(2)), Integer.parseInt(column.group(3)));
        }
        Type type = Type.plain(Kind.valueOf(column.group(4)));
        if (type.isNested() || type.kind() == Kind.DECIMAL) {
            throw new IllegalArgumentException(column.group(4));
        }
        return type;
    }
}
