package dev.tarn.storage.format;

import dev.tarn.core.memory.Arena;
import dev.tarn.core.type.Column;
import java.time.ZoneId;
import java.util.List;

/** A way to write files, with all of its options. Immutable. */
public interface WriteFormat {
    /** What a new file's name ends in, such as {@code .parquet} or {@code .csv.gz}. */
    String extension();

    /** The rows that a writer should be given at a time, where there are that many: a row group. */
    int preferredRows();

    /**
     * An encoder for one thread, which reuses its buffers from file to file.
     *
     * @param columns the columns of the files
     * @param partitionColumns the keys in the folders' names, whose types a format records if it can
     */
    Encoder newEncoder(List<Column> columns, List<Column> partitionColumns, ZoneId zone, Arena arena);
}
