package dev.tarn.core;

/** Lets any thread stop a statement. Whatever can run for long calls {@link #check} several times a second. */
public final class Cancellation {
    private static final long POLL_MILLIS = 50;

    private volatile boolean cancelled;

    public void cancel() {
        cancelled = true;
    }

    /**
     * Waits a moment for a monitor that the caller holds to be notified. The caller loops on its condition. An
     * interrupt cancels the statement.
     */
    @SuppressWarnings("WaitNotInLoop")
    public void await(Object monitor) {
        check();
        try {
            monitor.wait(POLL_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            cancel();
        }
    }

    public void check() {
        if (cancelled) {
            throw new TarnException(ErrorCode.CANCELLED, "The statement was cancelled");
        }
    }
}
