package dev.tarn.core;

/** Lets any thread stop a statement. Whatever can run for long calls {@link #check} several times a second. */
public final class Cancellation {
    private volatile boolean cancelled;

    public void cancel() {
        cancelled = true;
    }

    public void check() {
        if (cancelled) {
            throw new TarnException(ErrorCode.CANCELLED, "The statement was cancelled");
        }
    }
}
