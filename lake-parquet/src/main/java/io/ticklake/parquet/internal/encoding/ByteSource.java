package io.ticklake.parquet.internal.encoding;

import io.ticklake.error.CorruptDataException;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A position in a range of bytes, re-pointed from page to page. Reading past the range is a {@link CorruptDataException}.
 * The array must reach {@link #PADDING} bytes beyond the range, so that decoders can load whole words without a check.
 */
public final class ByteSource {
    public static final int PADDING = 16;

    static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    private byte[] bytes = {};
    private int position;
    private int end;

    public ByteSource point(byte[] array, int offset, int length) {
        bytes = array;
        position = offset;
        end = offset + length;
        return this;
    }

    public byte[] array() {
        return bytes;
    }

    public int position() {
        return position;
    }

    public int remaining() {
        return end - position;
    }

    /** Steps over bytes and returns where they start. */
    public int take(long count) {
        if (count < 0 || count > remaining()) {
            throw new CorruptDataException("it needs " + count + " more bytes and has " + remaining());
        }
        int start = position;
        position += (int) count;
        return start;
    }

    public int readByte() {
        return bytes[take(1)] & 0xff;
    }

    public int readInt() {
        return (int) INTS.get(bytes, take(Integer.BYTES));
    }

    /** Reads seven bits a byte, lowest first. */
    public long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            int next = readByte();
            value |= (long) (next & 0x7f) << shift;
            if (next < 0x80) {
                return value;
            }
        }
        throw new CorruptDataException("a variable-length integer has more than 64 bits");
    }

    /** Reads a signed varint, in which 0, -1, 1, -2 are 0, 1, 2, 3. */
    public long readZigzag() {
        long folded = readVarint();
        return (folded >>> 1) ^ -(folded & 1);
    }
}
