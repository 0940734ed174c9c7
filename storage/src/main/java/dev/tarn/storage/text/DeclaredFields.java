package dev.tarn.storage.text;

import dev.tarn.core.memory.Memory;
import dev.tarn.core.text.ValueParser;
import dev.tarn.core.type.Kind;
import dev.tarn.core.type.Type;
import dev.tarn.core.vector.FlatVector;
import dev.tarn.storage.format.ScanRequest;
import dev.tarn.storage.text.FilePlan.Field;
import dev.tarn.storage.text.FilePlan.Mismatch;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads fields whose types were declared, as a cast would. */
final class DeclaredFields {
    private DeclaredFields() {}

    /** The position of a column in a record is -1 if the file lacks it. */
    static List<@Nullable Field> of(ScanRequest request, IntUnaryOperator positions, Mismatch mismatch) {
        List<@Nullable Field> fields = new ArrayList<>();
        for (int column = 0; column < request.columns().size(); column++) {
            int index = request.needed().get(column) ? positions.applyAsInt(column) : -1;
            Type type = request.columns().get(column).type();
            ValueParser parser = type.isInteger()
                    ? wholeNumbers(ValueParser.of(type, request.zone()))
                    : parser(type, request.zone());
            fields.add(index < 0 ? null : new Field(index, parser, mismatch, true));
        }
        return fields;
    }

    static @Nullable ValueParser parser(Type type, ZoneId zone) {
        if (type.kind() == Kind.VARCHAR) {
            return null;
        }
        return type.kind() == Kind.BINARY ? DeclaredFields::parseBinary : ValueParser.of(type, zone);
    }

    /** Also reads {@code 7.0}, as Hive does and as pandas writes a column of integers that has gaps. */
    private static ValueParser wholeNumbers(ValueParser integers) {
        return (address, length, target, row) -> {
            if (integers.parse(address, length, target, row)) {
                return true;
            }
            int point = length - 1;
            while (point > 0 && Memory.getByte(address + point) == '0') {
                point--;
            }
            return point > 0 && Memory.getByte(address + point) == '.' && integers.parse(address, point, target, row);
        };
    }

    /** Hive's rule: base64, and the bytes themselves if they are not. */
    private static boolean parseBinary(long address, int length, FlatVector target, int row) {
        try {
            target.setBytes(row, Base64.getDecoder().decode(Memory.toArray(address, length)));
        } catch (IllegalArgumentException notBase64) {
            target.setBytes(row, address, length);
        }
        return true;
    }
}
