package io.ticklake.parquet.internal.encoding;

import io.ticklake.error.MemoryBudgetException;
import java.io.OutputStream;
import java.util.Arrays;

/** A growing, reusable byte array, written in little-endian order. */
public final class ByteSink extends OutputStream {
    private static final int MAX_BYTES = Integer.MAX_VALUE - 64;

    private byte[] bytes = new byte[256];
    private int size;

    /** The length to which the array grows when it has to hold this much. */
    public static long capacityFor(long bytes) {
        return bytes + bytes / 2;
    }

    /** The backing array; valid up to {@link #size()} and until the sink grows. */
    public byte[] array() {
        return bytes;
    }

    public int size() {
        return size;
    }

    public void truncate(int newSize) {
        size = newSize;
    }

    /** Adds bytes for the caller to fill, and returns where they start. {@link ByteSource#PADDING} spare bytes follow. */
    public int extend(long count) {
        long needed = size + count + ByteSource.PADDING;
        if (needed > bytes.length) {
            if (needed > MAX_BYTES) {
                throw new MemoryBudgetException("A row group cannot exceed 2 GiB; use fewer rows per slice");
            }
            bytes = Arrays.copyOf(bytes, (int) Math.min(MAX_BYTES, capacityFor(needed)));
        }
        int start = size;
        size += (int) count;
        return start;
    }

    @Override
    public void write(int value) {
        int at = extend(1);
        bytes[at] = (byte) value;
    }

    @Override
    public void write(byte[] source, int offset, int length) {
        int at = extend(length);
        System.arraycopy(source, offset, bytes, at, length);
    }

    public void writeInt(int value) {
        setInt(extend(Integer.BYTES), value);
    }

    public void setInt(int position, int value) {
        ByteSource.INTS.set(bytes, position, value);
    }

    public void writeVarint(long value) {
        long rest = value;
        while ((rest & ~0x7fL) != 0) {
            write((int) rest | 0x80);
            rest >>>= 7;
        }
        write((int) rest);
    }

    public void writeZigzag(long value) {
        writeVarint((value << 1) ^ (value >> 63));
    }
}
