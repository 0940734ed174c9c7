package dev.tarn.storage.text.infer;

import dev.tarn.core.type.Column;
import dev.tarn.storage.format.FileFormat;
import java.util.List;

/**
 * The columns of some files, and the format that reads them by name. It also reads files that were not examined.
 *
 * @param isCertain whether every value was examined, so that these files cannot cause an {@link InferredTypeException}
 */
public record InferredSchema(List<Column> columns, FileFormat format, boolean isCertain) {}
