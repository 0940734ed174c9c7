package dev.tarn.storage.text.json;

import static dev.tarn.core.text.NumberBytes.DECLINED;

import com.fasterxml.jackson.core.JsonToken;
import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.TemporalBytes;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.text.Excerpts;
import dev.tarn.storage.text.infer.Evidence;
import dev.tarn.storage.text.infer.Reading.Style;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the values at one place of the records say about its type. Neither their order nor how they are shared out matters. */
final class JsonShape {
    /** Records with more distinct keys than this are maps, as any object is past {@link JsonOptions#maxFields}. */
    private static final int MAX_COLUMNS = 10_000;

    private final JsonOptions options;
    private final Style style;
    private final int depth;
    /** The kinds of value seen: see {@link JsonKinds}. */
    private int kinds;
    /** Orders fields: where the first value is, counted through all files. */
    private long firstPlace = Long.MAX_VALUE;

    private @Nullable Evidence numbers;
    /** Null until a string is seen, and of no use once one is not a date or a time. */
    private @Nullable Evidence times;

    /** An excerpt of the first string seen that is not in the spelling of a date or a time. */
    private @Nullable String plainText;

    private @Nullable JsonShape elements;
    private final Map<String, JsonShape> fields = new HashMap<>();
    /** Takes the place of the fields when there are too many. */
    private @Nullable JsonShape mapValues;

    JsonShape(JsonOptions options, Style style, int depth) {
        this.options = options;
        this.style = style;
        this.depth = depth;
    }

    /** Examines the current value, up to its last token. The scratch vector has a slot of 8 bytes. */
    void add(JsonCursor json, FlatVector scratch) throws IOException {
        firstPlace = Math.min(firstPlace, json.tokenOffset());
        JsonToken token = json.token();
        if (isOpaque()) {
            json.skip();
        } else if (token.isScalarValue()) {
            json.loadText();
            addScalar(JsonKinds.of(json), json.textAddress(), json.textLength(), scratch);
        } else if (token == JsonToken.START_ARRAY) {
            kinds |= JsonKinds.ARRAY;
            while (json.next() != JsonToken.END_ARRAY) {
                elements().add(json, scratch);
            }
        } else {
            kinds |= JsonKinds.OBJECT;
            while (json.next() != JsonToken.END_OBJECT) {
                JsonShape member = member(json.key());
                json.next();
                member.add(json, scratch);
            }
        }
    }

    /** Adds what other records say, whose offsets count from the origin. The other shape is not changed. */
    void add(JsonShape other, long origin) {
        kinds |= other.kinds;
        plainText = plainText != null ? plainText : other.plainText;
        if (other.firstPlace != Long.MAX_VALUE) {
            firstPlace = Math.min(firstPlace, origin + other.firstPlace);
        }
        if (other.numbers != null) {
            numbers().addFile(other.numbers);
        }
        if (other.times != null) {
            times().addFile(other.times);
        }
        if (other.elements != null) {
            elements().add(other.elements, origin);
        }
        if (other.mapValues != null) {
            becomeMap().add(other.mapValues, origin);
        }
        other.fields.forEach((key, field) -> member(key).add(field, origin));
    }

    /** The places in this shape, itself included. */
    int size() {
        return 1
                + (elements == null ? 0 : elements.size())
                + (mapValues == null ? 0 : mapValues.size())
                + fields.values().stream().mapToInt(JsonShape::size).sum();
    }

    /** Whether the values are objects with few enough keys to be fields, and some. */
    boolean isStruct() {
        return kinds == JsonKinds.OBJECT && !fields.isEmpty();
    }

    /** Whether there are values, and no one type but text can hold them. */
    boolean isMixed() {
        return Integer.bitCount(plainKinds()) > 1;
    }

    /** The kinds seen, where NaN in quotes counts as a number among numbers, and otherwise as a string. */
    int plainKinds() {
        int others = kinds & ~JsonKinds.NOT_FINITE;
        return others == kinds || others == JsonKinds.NUMBER ? others : others | JsonKinds.STRING;
    }

    /** Whether the values are too deep to be looked at. */
    boolean isOpaque() {
        return depth >= options.maxDepth();
    }

    /** What decides the type of numbers, dates or times; or null for any other values. */
    @Nullable
    Evidence evidence() {
        return plainKinds() == JsonKinds.NUMBER
                ? numbers
                : plainKinds() == JsonKinds.STRING && plainText == null ? times : null;
    }

    @Nullable
    String plainText() {
        return plainText;
    }

    /** The shape of an array's elements or a map's values, which may have seen none. */
    JsonShape item() {
        JsonShape item = kinds == JsonKinds.ARRAY ? elements : mapValues;
        return item != null ? item : child();
    }

    /** By key, in the order in which they first occur. */
    List<Map.Entry<String, JsonShape>> fields() {
        return fields.entrySet().stream()
                .sorted(Comparator.comparingLong(field -> field.getValue().firstPlace))
                .toList();
    }

    /**
     * Whether a string is to be tried as a date or a time. JSON has its strings quoted on purpose, so only ISO's spellings
     * and the user's patterns count.
     */
    boolean mayBeTime(long address, int length) {
        if (length == 0 || Memory.getByte(address) == ' ' || Memory.getByte(address + length - 1) == ' ') {
            return false;
        }
        if (style.datePattern() != null || style.timestampPattern() != null) {
            return true;
        }
        return length >= "00:00:00".length()
                && (Memory.getByte(address + 2) == ':'
                        || TemporalBytes.parseDate(address, Math.min(length, "2024-12-31".length())) != DECLINED);
    }

    private void addScalar(int kind, long address, int length, FlatVector scratch) {
        kinds |= kind;
        if (kind == JsonKinds.NUMBER || kind == JsonKinds.NOT_FINITE) {
            numbers().add(address, length, scratch);
        }
        if (plainText == null && (kind == JsonKinds.STRING || kind == JsonKinds.NOT_FINITE)) {
            if (mayBeTime(address, length)) {
                times().add(address, length, scratch);
            } else {
                plainText = Excerpts.of(address, length);
            }
        }
    }

    private JsonShape member(String key) {
        JsonShape member = mapValues != null ? mapValues : fields.get(key);
        if (member != null) {
            return member;
        }
        if (fields.size() >= (depth == 0 ? Math.max(MAX_COLUMNS, options.maxFields()) : options.maxFields())) {
            return becomeMap();
        }
        member = child();
        fields.put(key, member);
        return member;
    }

    private JsonShape becomeMap() {
        if (mapValues == null) {
            mapValues = child();
            for (JsonShape field : fields.values()) {
                mapValues.add(field, 0);
            }
            fields.clear();
        }
        return mapValues;
    }

    private JsonShape elements() {
        if (elements == null) {
            elements = child();
        }
        return elements;
    }

    private Evidence numbers() {
        if (numbers == null) {
            numbers = Evidence.ofNumbers(style);
        }
        return numbers;
    }

    private Evidence times() {
        if (times == null) {
            times = Evidence.ofTimes(style);
        }
        return times;
    }

    private JsonShape child() {
        return new JsonShape(options, style, depth + 1);
    }
}
