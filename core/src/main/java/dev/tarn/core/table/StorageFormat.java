package dev.tarn.core.table;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a table definition says about its files. Each part is null where its clause is absent.
 *
 * @param serde the class in {@code ROW FORMAT SERDE}; {@code ROW FORMAT DELIMITED} is {@link #DELIMITED_SERDE}
 * @param serdeProperties those in {@code WITH SERDEPROPERTIES}, or the clauses of {@code ROW FORMAT DELIMITED} under
 *     Hive's names for them: {@code field.delim}, {@code escape.delim}, {@code collection.delim}, {@code mapkey.delim},
 *     {@code line.delim} and {@code serialization.null.format}
 * @param storedAs the name in {@code STORED AS name}, in upper case
 * @param inputFormat the class in {@code STORED AS INPUTFORMAT}
 * @param outputFormat the class in the {@code OUTPUTFORMAT} that follows it
 * @param storageHandler the class in {@code STORED BY}
 */
public record StorageFormat(
        @Nullable String serde,
        Map<String, String> serdeProperties,
        @Nullable String storedAs,
        @Nullable String inputFormat,
        @Nullable String outputFormat,
        @Nullable String storageHandler) {
    public static final String DELIMITED_SERDE = "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe";
}
