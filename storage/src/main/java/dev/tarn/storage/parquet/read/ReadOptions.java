package dev.tarn.storage.parquet.read;

import dev.tarn.core.type.Bytes;
import dev.tarn.storage.format.FieldPath;
import dev.tarn.storage.format.FileFormat;
import java.util.List;
import java.util.Map;

/**
 * How the columns of a scan are found in a file, and what is wanted of them.
 *
 * @param byPosition whether a table's columns are a file's in their order, whatever their names
 * @param fields what the last columns stand for: see {@link FileFormat#withFieldColumns}
 * @param mapKeys see {@link FileFormat#forMapKeys}
 * @param extremes see {@link FileFormat#forExtremes}
 */
public record ReadOptions(boolean byPosition, List<FieldPath> fields, Map<Integer, Bytes> mapKeys, boolean extremes) {}
