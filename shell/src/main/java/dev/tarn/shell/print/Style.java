package dev.tarn.shell.print;

/** The parts that text plays, with their colours among the terminal's own sixteen. */
public enum Style {
    PLAIN("0"),
    FAINT("2"),
    BOLD("1"),
    ERROR("1;31"),
    WARNING("33"),
    BAR("36");

    final String code;

    Style(String code) {
        this.code = code;
    }
}
