package dev.tarn.storage.text;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;
import dev.tarn.core.type.Column;

/**
 * A value does not fit the type that samples gave its column. Binding again with an exhaustive {@link CsvSniffer#infer}
 * widens the column; the message is for when rows have already been delivered and it is too late for that.
 */
public final class InferredTypeException extends TarnException {
    private static final long serialVersionUID = 1;

    InferredTypeException(String mismatch, Column column) {
        super(
                ErrorCode.SCHEMA_MISMATCH,
                mismatch + ", which was inferred from samples; declare a wider type, as in types = {'" + column.name()
                        + "': 'VARCHAR'}");
    }
}
