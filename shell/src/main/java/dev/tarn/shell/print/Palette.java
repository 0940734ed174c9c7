package dev.tarn.shell.print;

/** Whether text gets colours. */
public enum Palette {
    NONE,
    ANSI;

    /** The text must be escaped already. */
    public String paint(Style style, String text) {
        return this == NONE || style == Style.PLAIN || text.isEmpty()
                ? text
                : "\033[" + style.code + "m" + text + "\033[0m";
    }
}
