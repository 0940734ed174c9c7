package dev.tarn.storage.parquet.read;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.tarn.core.type.Bytes;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.storage.parquet.metadata.Leaf;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns a value of the declared type back into the bytes that a Bloom filter has hashed for it. */
final class PlainForms {
    private static final Pattern UUID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

    private PlainForms() {}

    /** Null unless at most one stored value reads as this one. Any bytes will do if none does. */
    static byte @Nullable [] of(Object value, Binding binding) {
        Leaf leaf = binding.leaf();
        Type stored = leaf.type();
        Type declared = binding.column().type();
        if (value instanceof Bytes bytes) {
            if (leaf.form() != Leaf.Form.UUID) {
                return bytes.array();
            }
            String text = bytes.toString();
            return UUID.matcher(text).matches() ? HexFormat.of().parseHex(text.replace("-", "")) : null;
        }
        if (value instanceof Double number) {
            // Zero has two forms, and NaN many.
            if (!stored.isFloating() || leaf.form() != Leaf.Form.DIRECT || number == 0 || number.isNaN()) {
                return null;
            }
            return littleEndian(
                    leaf.valueBytes() == 4
                            ? Float.floatToRawIntBits(number.floatValue())
                            : Double.doubleToRawLongBits(number),
                    leaf);
        }
        if (stored.scale() != declared.scale() || (stored.kind() == Kind.DATE) != (declared.kind() == Kind.DATE)) {
            return null;
        }
        long word = ((Number) value).longValue();
        return switch (leaf.form()) {
            case DIRECT, UNSIGNED -> littleEndian(word, leaf);
            case MILLIS -> littleEndian(word / 1000, leaf);
            case BIG_ENDIAN ->
                bigEndian(value instanceof BigInteger wide ? wide : BigInteger.valueOf(word), leaf.valueBytes());
            default -> null;
        };
    }

    private static byte @Nullable [] littleEndian(long word, Leaf leaf) {
        if (leaf.valueBytes() != Integer.BYTES && leaf.valueBytes() != Long.BYTES) {
            return null;
        }
        return Arrays.copyOf(
                ByteBuffer.allocate(Long.BYTES)
                        .order(LITTLE_ENDIAN)
                        .putLong(word)
                        .array(),
                leaf.valueBytes());
    }

    /** A decimal of no fixed length may be padded to any. */
    private static byte @Nullable [] bigEndian(BigInteger number, int length) {
        if (length == 0 || length > 16) {
            return null;
        }
        byte[] bytes = new byte[length];
        for (int i = 0; i < length; i++) {
            bytes[i] = number.shiftRight(8 * (length - 1 - i)).byteValue();
        }
        return bytes;
    }
}
