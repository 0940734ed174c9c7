package dev.tarn.storage.text.json;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.tarn.core.memory.Memory;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Sets of the kinds of JSON value, as bits. A null is of none. */
final class JsonKinds {
    static final int BOOLEAN = 1;
    static final int NUMBER = 2;
    static final int STRING = 4;
    static final int ARRAY = 8;
    static final int OBJECT = 16;
    /** The strings by which a double that is not finite is written. They go with numbers, and with other strings. */
    static final int NOT_FINITE = 32;

    static final int ANY = 63;

    private static final List<String> PLURALS = List.of("booleans", "numbers", "strings", "arrays", "objects");
    private static final List<String> NOT_FINITE_TEXTS = List.of("NaN", "Infinity", "-Infinity");

    private JsonKinds() {}

    /** The kind of the current value, whose text is loaded if it is a scalar. */
    static int of(JsonCursor json) {
        return switch (json.token()) {
            case VALUE_NUMBER_INT, VALUE_NUMBER_FLOAT -> NUMBER;
            case VALUE_STRING -> isNotFinite(json.textAddress(), json.textLength()) ? NOT_FINITE : STRING;
            case VALUE_TRUE, VALUE_FALSE -> BOOLEAN;
            case START_ARRAY -> ARRAY;
            case START_OBJECT -> OBJECT;
            default -> 0;
        };
    }

    /** As in {@code numbers and strings}. */
    static String describe(int kinds) {
        return IntStream.range(0, PLURALS.size())
                .filter(bit -> (kinds >>> bit & 1) != 0)
                .mapToObj(PLURALS::get)
                .collect(Collectors.joining(" and "));
    }

    private static boolean isNotFinite(long address, int length) {
        boolean mayBe = length == 3
                ? Memory.getByte(address) == 'N'
                : (length == 8 || length == 9) && Memory.getByte(address + length - 8) == 'I';
        return mayBe && NOT_FINITE_TEXTS.contains(new String(Memory.toArray(address, length), ISO_8859_1));
    }
}
