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
        if (width < Short.SIZE) {
            // Eight values take `width` bytes, and each four of them come out of one word.
            int halfBits = 4 * width;
            for (int at = position; done + 8 <= count; done += 8, at += width) {
                unpackFour(word(bytes, at, 0), width, mask, values, from + done);
                unpackFour(word(bytes, at, halfBits), width, mask, values, from + done + 4);
            }
        }
        for (; done < count; done++) {
            values[from + done] = (int) get(bytes, position, (long) done * width, width);
        }
    }

    private static void unpackFour(long word, int width, int mask, int[] values, int at) {
        values[at] = (int) word & mask;
        values[at + 1] = (int) (word >>> width) & mask;
        values[at + 2] = (int) (word >>> (2 * width)) & mask;
        values[at + 3] = (int) (word >>> (3 * width)) & mask;
    }

    /** At least {@link #MAX_SINGLE_LOAD_WIDTH} bits, from this bit after a position on. */
    static long word(byte[] bytes, int position, int bit) {
        return (long) ByteSource.LONGS.get(bytes, position + (bit >>> 3)) >>> (bit & 7);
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
