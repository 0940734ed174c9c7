package dev.tarn.shell.print;

/**
 * The room on a terminal, at one moment.
 *
 * @param maxRows of one result
 */
public record Screen(int width, int maxRows, Palette palette) {}
