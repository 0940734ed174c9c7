package dev.tarn.storage.text;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;

/**
 * A value does not fit the type that samples gave its column. Binding again with every value examined widens the column;
 * the message is for when rows have already been delivered and it is too late for that.
 */
public final class InferredTypeException extends TarnException {
    private static final long serialVersionUID = 1;

    public InferredTypeException(String message) {
        super(ErrorCode.SCHEMA_MISMATCH, message);
    }
}
