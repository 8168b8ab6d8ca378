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
    public static void pack(long[] values, int from, int count, int slots, int width, ByteSink sink) {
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
        int done = width <= Short.SIZE ? count & -8 : 0;
        // The commonest widths are passed as constants, so that the JIT compiles a loop with fixed shifts and masks for
        // each.
        switch (width) {
            case 1 -> unpackEights(bytes, position, 1, values, from, from + done);
            case 2 -> unpackEights(bytes, position, 2, values, from, from + done);
            case 3 -> unpackEights(bytes, position, 3, values, from, from + done);
            case 4 -> unpackEights(bytes, position, 4, values, from, from + done);
            default -> unpackEights(bytes, position, width, values, from, from + done);
        }
        for (; done < count; done++) {
            values[from + done] = (int) get(bytes, position, (long) done * width, width);
        }
    }

    /** Eight values take {@code width} bytes, and each four of them come out of one word. */
    private static void unpackEights(byte[] bytes, int position, int width, int[] values, int from, int to) {
        int mask = (1 << width) - 1;
        int at = position;
        for (int i = from; i < to; i += 8) {
            long low = word(bytes, at, 0);
            long high = word(bytes, at, 4 * width);
            values[i] = (int) low & mask;
            values[i + 1] = (int) (low >>>= width) & mask;
            values[i + 2] = (int) (low >>>= width) & mask;
            values[i + 3] = (int) (low >>> width) & mask;
            values[i + 4] = (int) high & mask;
            values[i + 5] = (int) (high >>>= width) & mask;
            values[i + 6] = (int) (high >>>= width) & mask;
            values[i + 7] = (int) (high >>> width) & mask;
            at += width;
        }
    }

    /** At least {@link #MAX_SINGLE_LOAD_WIDTH} bits, from this bit after a position on. */
    static long word(byte[] bytes, int position, int bit) {
        return (long) ByteSource.LONGS.get(bytes, position + (bit >>> 3)) >>> (bit & 7);
    }

    /** Reads one value of up to 64 bits. */
    public static long get(byte[] bytes, int position, long bit, int width) {
        int at = position + (int) (bit >>> 3);
        int skip = (int) bit & 7;
        long value = (long) ByteSource.LONGS.get(bytes, at) >>> skip;
        if (skip + width > Long.SIZE) {
            value |= (long) bytes[at + Long.BYTES] << (Long.SIZE - skip);
        }
        return width == Long.SIZE ? value : value & ((1L << width) - 1);
    }
}
