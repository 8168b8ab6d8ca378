package io.ticklake.parquet.internal.encoding;

/** Values of one bit width laid end to end, lowest bit first. */
public final class BitPacking {
    /** The widest value that one unaligned word always holds whole. */
    static final int MAX_SINGLE_LOAD_WIDTH = 57;

    private BitPacking() {}

    public static int widthOf(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }

    /** Writes {@code count} values, each less than 2^width, and zeros after them up to {@code slots}, a multiple of 8. */
    static void pack(long[] values, int from, int count, int slots, int width, ByteSink sink) {
        int position = sink.extend((long) slots / 8 * width);
        byte[] bytes = sink.array();
        long word = 0;
        int filled = 0;
        for (int i = 0; i < slots; i++) {
            long value = i < count ? values[from + i] : 0;
            word |= value << filled;
            filled += width;
            if (filled >= Long.SIZE) {
                ByteSource.LONGS.set(bytes, position, word);
                position += Long.BYTES;
                filled -= Long.SIZE;
                word = filled == 0 ? 0 : value >>> (width - filled);
            }
        }
        ByteSource.LONGS.set(bytes, position, word);
    }

    /** Reads values of up to 32 bits. */
    static void unpack(byte[] bytes, int position, int width, int[] values, int from, int count) {
        int mask = (int) ((1L << width) - 1);
        int done = 0;
        if (width <= Byte.SIZE) {
            // Eight values come out of one word.
            for (int at = position; done + 8 <= count; done += 8, at += width) {
                long word = (long) ByteSource.LONGS.get(bytes, at);
                for (int i = 0; i < 8; i++) {
                    values[from + done + i] = (int) (word >>> (i * width)) & mask;
                }
            }
        } else if (width < Short.SIZE) {
            // Four values come out of each of two words.
            int halfBits = 4 * width;
            for (int at = position; done + 8 <= count; done += 8, at += width) {
                long low = (long) ByteSource.LONGS.get(bytes, at);
                long high = (long) ByteSource.LONGS.get(bytes, at + (halfBits >>> 3)) >>> (halfBits & 7);
                for (int i = 0; i < 4; i++) {
                    values[from + done + i] = (int) (low >>> (i * width)) & mask;
                    values[from + done + i + 4] = (int) (high >>> (i * width)) & mask;
                }
            }
        }
        for (; done < count; done++) {
            values[from + done] = (int) get(bytes, position, (long) done * width, width);
        }
    }

    /** Reads one value of up to 64 bits. */
    static long get(byte[] bytes, int position, long bit, int width) {
        int at = position + (int) (bit >>> 3);
        int skip = (int) bit & 7;
        long value = (long) ByteSource.LONGS.get(bytes, at) >>> skip;
        if (skip + width > Long.SIZE) {
            value |= (long) bytes[at + Long.BYTES] << (Long.SIZE - skip);
        }
        return width == Long.SIZE ? value : value & ((1L << width) - 1);
    }
}
