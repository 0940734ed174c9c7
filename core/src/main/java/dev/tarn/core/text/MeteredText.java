package dev.tarn.core.text;

/** Text that counts how often a regular expression reads it, which is the only way to stop one that never ends. */
public final class MeteredText implements CharSequence {
    public static final String ADVICE = "Avoid nested repeats, or make them possessive, as in (a|b)*+";

    /** About a second's work: enough for a pattern that is merely quadratic, on a line of ten thousand characters. */
    private static final long READS_PER_TEXT = 200_000_000;

    private static final long READS_PER_CHARACTER = 100;
    private static final int READS_BETWEEN_CHECKS = 1 << 20;

    public static final class Exhausted extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Runnable checkCancelled;
    private String text = "";
    private long reads;
    private long limit;

    public MeteredText(Runnable checkCancelled) {
        this.checkCancelled = checkCancelled;
    }

    public MeteredText reset(String next) {
        text = next;
        limit = reads + READS_PER_TEXT + READS_PER_CHARACTER * next.length();
        return this;
    }

    @Override
    public char charAt(int index) {
        if (++reads % READS_BETWEEN_CHECKS == 0) {
            checkCancelled.run();
            if (reads > limit) {
                throw new Exhausted();
            }
        }
        return text.charAt(index);
    }

    @Override
    public int length() {
        return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
        return text.substring(start, end);
    }

    @Override
    public String toString() {
        return text;
    }
}
