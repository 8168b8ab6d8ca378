package io.ticklake.engine.internal.arrow;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import org.apache.arrow.memory.ArrowBuf;

/** A reused byte array in Arrow's little-endian order: {@code ArrowBuf} moves only bytes in bulk. Not thread-safe. */
final class Staging {
    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle SHORTS = MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = {};

    /** The array, with room for this many bytes and one more word. Its content is arbitrary. */
    byte[] room(long length) {
        if (bytes.length < length + Long.BYTES) {
            bytes = new byte[Math.toIntExact(length + length / 8 + Long.BYTES)];
        }
        return bytes;
    }

    /** The array, starting with a copy of part of a buffer. */
    byte[] load(ArrowBuf source, long offset, int length) {
        source.getBytes(offset, room(length), 0, length);
        return bytes;
    }
}
