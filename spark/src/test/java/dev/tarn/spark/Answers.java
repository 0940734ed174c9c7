package dev.tarn.spark;

import java.time.OffsetDateTime;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import scala.jdk.javaapi.CollectionConverters;

/** Prints Tarn's values and Spark's alike. */
public final class Answers {
    private Answers() {}

    public static String ofRow(Row row) {
        return of(IntStream.range(0, row.size()).mapToObj(row::get).toList());
    }

    public static String of(Object value) {
        if (value instanceof Row struct) {
            return of(struct.getValuesMap(
                    CollectionConverters.asScala(List.of(struct.schema().fieldNames()))
                            .toSeq()));
        }
        if (value instanceof scala.collection.Map<?, ?> map) {
            return of(CollectionConverters.asJava(map));
        }
        if (value instanceof scala.collection.Seq<?> items) {
            return of(CollectionConverters.asJava(items));
        }
        if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> of(entry.getKey()) + "=" + of(entry.getValue()))
                    .sorted()
                    .toList()
                    .toString();
        }
        if (value instanceof List<?> items) {
            return items.stream().map(Answers::of).toList().toString();
        }
        if (value instanceof byte[] bytes) {
            return HexFormat.of().formatHex(bytes);
        }
        if (value instanceof OffsetDateTime time) {
            return time.toInstant().toString();
        }
        return value instanceof String ? "'" + value + "'" : String.valueOf(value);
    }
}
