package dev.tarn.core.nested;

import dev.tarn.core.type.Layout;
import dev.tarn.core.type.Type;
import dev.tarn.core.type.Values;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;

/** Reads what {@link KeyWriter} wrote, which gives a value that is not distinct from the original. */
public final class KeyReader {
    private KeyReader() {}

    /** Adds the items of the key's value to the packer's open value. */
    public static void read(Type type, ByteBuffer key, Packer out) {
        for (int item = 0; ; item++) {
            byte tag = key.get();
            if (tag == KeyWriter.END) {
                return;
            } else if (tag == KeyWriter.NULL) {
                out.addNull();
            } else {
                readItem(type.itemType(item), key, out);
            }
        }
    }

    private static void readItem(Type type, ByteBuffer key, Packer out) {
        if (type.isNested()) {
            out.begin();
            read(type, key, out);
            out.end();
        } else if (type.layout() == Layout.BYTES) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            for (byte next = key.get(); next != 0 || key.get() != KeyWriter.END; next = key.get()) {
                text.write(next);
            }
            out.addBytes(text.toByteArray());
        } else {
            long word = key.getLong() ^ Long.MIN_VALUE;
            if (type.layout() == Layout.INT128) {
                out.addInt128(key.getLong(), word);
            } else {
                out.addLong(type.isFloating() ? Double.doubleToRawLongBits(Values.doubleOfRank(word)) : word);
            }
        }
    }
}
