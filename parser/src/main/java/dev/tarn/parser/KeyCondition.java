package dev.tarn.parser;

/**
 * One condition in the {@code PARTITION (year = 2024, month < 6)} of a statement other than INSERT.
 *
 * @param operator {@code =}, {@code <>}, {@code <}, {@code <=}, {@code >} or {@code >=}
 * @param value the text of the constant
 */
public record KeyCondition(String name, String operator, String value) {}
