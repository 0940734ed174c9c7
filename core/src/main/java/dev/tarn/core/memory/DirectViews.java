package dev.tarn.core.memory;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Points a direct {@link ByteBuffer} at an address. Arrow's way to do so needs a JVM flag, which a driver cannot ask for. */
final class DirectViews {
    private static final ByteBuffer EMPTY = ByteBuffer.allocateDirect(0);
    private static final MethodHandle SET_ADDRESS = setter("address", "putLong", long.class);
    private static final MethodHandle SET_CAPACITY = setter("capacity", "putInt", int.class);

    private DirectViews() {}

    static ByteBuffer of(long address, int length) {
        ByteBuffer view = EMPTY.duplicate();
        try {
            SET_ADDRESS.invokeExact((Object) view, address);
            SET_CAPACITY.invokeExact((Object) view, length);
        } catch (Throwable e) {
            throw new IllegalStateException(e);
        }
        return view.clear().order(ByteOrder.LITTLE_ENDIAN);
    }

    private static MethodHandle setter(String field, String put, Class<?> type) {
        try {
            Field instance = Class.forName("sun.misc.Unsafe").getDeclaredField("theUnsafe");
            instance.setAccessible(true);
            Object unsafe = instance.get(null);
            Object offset = unsafe.getClass()
                    .getMethod("objectFieldOffset", Field.class)
                    .invoke(unsafe, java.nio.Buffer.class.getDeclaredField(field));
            MethodHandle handle =
                    MethodHandles.lookup().bind(unsafe, put, methodType(void.class, Object.class, long.class, type));
            return MethodHandles.insertArguments(handle, 1, offset);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }
}
