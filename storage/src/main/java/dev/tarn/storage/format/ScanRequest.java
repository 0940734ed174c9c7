package dev.tarn.storage.format;

import dev.tarn.core.Warnings;
import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import dev.tarn.storage.fs.FileSystem;
import java.time.ZoneId;
import java.util.BitSet;
import java.util.List;

/**
 * What a scan wants of a format.
 *
 * @param columns all data columns of the table, in order; a column's index here is how it is named later
 * @param needed the columns that may be loaded
 * @param batchRows the most rows in a batch
 * @param shared memory for what readers hand to each other in splits; it outlives them all
 */
public record ScanRequest(
        FileSystem files,
        List<Column> columns,
        BitSet needed,
        int batchRows,
        ZoneId zone,
        Warnings warnings,
        Arena shared) {}
