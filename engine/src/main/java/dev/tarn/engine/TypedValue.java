package dev.tarn.engine;

import dev.tarn.core.type.Type;
import org.jspecify.annotations.Nullable;

/**
 * A parameter whose value alone would not tell its type: an empty array, or a struct.
 *
 * @param value in the form that {@link JavaValues} gives for the type
 */
public record TypedValue(Type type, @Nullable Object value) {}
