package io.ticklake.parquet.internal.encoding;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** PLAIN for values of a fixed width: bits, or little-endian words, end to end. */
public final class PlainEncoding {
    private PlainEncoding() {}

    /** Writes the low 1, 32 or 64 bits of each value. */
    public static void encode(long[] values, int from, int count, int bits, ByteSink sink) {
        if (bits == 1) {
            BitPacking.pack(values, from, count, (count + 7) & ~7, 1, sink);
        } else if (bits == Integer.SIZE) {
            for (int i = 0; i < count; i++) {
                sink.writeInt((int) values[from + i]);
            }
        } else {
            int at = sink.extend((long) count * Long.BYTES);
            byte[] bytes = sink.array();
            for (int i = 0; i < count; i++) {
                ByteSource.LONGS.set(bytes, at + i * Long.BYTES, values[from + i]);
            }
        }
    }

    /** Reads values of 1, 32 or 64 bits. Those of 32 keep their sign. */
    public static void decode(ByteSource source, int bits, long[] values, int count) {
        byte[] bytes = source.array();
        int at = source.take(((long) count * bits + 7) / 8);
        if (bits == 1) {
            for (int i = 0; i < count; i++) {
                values[i] = (bytes[at + (i >>> 3)] >>> (i & 7)) & 1L;
            }
        } else if (bits == Integer.SIZE) {
            for (int i = 0; i < count; i++) {
                values[i] = (int) ByteSource.INTS.get(bytes, at + i * Integer.BYTES);
            }
        } else {
            ByteBuffer.wrap(bytes, at, count * Long.BYTES)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .get(values, 0, count);
        }
    }
}
