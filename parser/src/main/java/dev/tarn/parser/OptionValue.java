package dev.tarn.parser;

import java.util.List;

/** The value of an option of COPY or CREATE TABLE AS. The name of an option is in lower case. */
public sealed interface OptionValue {
    /** A string, a number or a bare word, as text. */
    record Text(String text) implements OptionValue {}

    /** {@code ARRAY['a', 'b']}, {@code ['a', 'b']} or {@code (a, b)}. */
    record TextList(List<String> texts) implements OptionValue {}
}
