package dev.tarn.storage.store;

import dev.tarn.core.TarnException;

/** A request was given up that may succeed the next time, so it says nothing about the file. */
public final class PassingFailure extends TarnException {
    private static final long serialVersionUID = 1;

    public PassingFailure(TarnException worded) {
        super(worded.code(), worded.getMessage());
    }
}
