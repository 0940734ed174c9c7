package dev.tarn.execution.pipeline;

import dev.tarn.core.ErrorCode;
import dev.tarn.core.TarnException;

/** Thrown by a sink that wants no more rows, to unwind the pipelines that feed it. Its owner catches it by identity. */
public final class EnoughRows extends TarnException {
    private static final long serialVersionUID = 1;

    public EnoughRows() {
        super(ErrorCode.CANCELLED, "No more rows are wanted");
    }
}
