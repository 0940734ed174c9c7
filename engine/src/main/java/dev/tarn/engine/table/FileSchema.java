package dev.tarn.engine.table;

import dev.tarn.core.type.Column;
import dev.tarn.storage.format.FileFormat;
import java.util.List;
import java.util.Set;

/**
 * What some files hold, and the format that reads them so.
 *
 * @param recordedKeys the partition keys' types, as any of the files' writers recorded them
 * @param warnings those to give if this schema is the one that is used
 */
record FileSchema(List<Column> columns, FileFormat format, Set<Column> recordedKeys, List<String> warnings) {}
