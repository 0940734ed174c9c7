package dev.tarn.storage.parquet;

import dev.tarn.core.type.Column;
import java.util.BitSet;
import java.util.List;

/**
 * What the footer of a file tells a planner.
 *
 * @param columns one instance for files of the same schema, as a rule, so testing identity first saves work
 * @param rowCount the sum over the row groups
 * @param partitionColumns the keys of the file's folders as Tarn's writer recorded them, or none
 * @param untypedLeaves those that hold only NULLs and can be read as any type, counting the flat types of all columns
 *     depth first
 */
public record FileSummary(List<Column> columns, long rowCount, List<Column> partitionColumns, BitSet untypedLeaves) {}
