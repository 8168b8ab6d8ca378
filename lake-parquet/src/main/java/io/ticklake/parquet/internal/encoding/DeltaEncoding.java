package io.ticklake.parquet.internal.encoding;

import io.ticklake.error.CorruptDataException;

/**
 * DELTA_BINARY_PACKED: a header and the first value, then blocks of differences. Each block gives its least difference
 * and a bit width for each of its miniblocks, which hold what the differences exceed that by. Arithmetic wraps.
 */
public final class DeltaEncoding {
    private static final int BLOCK = 128;
    private static final int MINIBLOCK = 32;

    /** Far above what any writer uses, and low enough for a block's bits to be counted in an int. */
    private static final int MAX_BLOCK = 1 << 24;

    private DeltaEncoding() {}

    /** Encodes values; if {@code narrow}, as INT32, whose differences wrap at 32 bits. */
    public static void encode(long[] values, int from, int count, boolean narrow, ByteSink sink) {
        sink.writeVarint(BLOCK);
        sink.writeVarint(BLOCK / MINIBLOCK);
        sink.writeVarint(count);
        sink.writeZigzag(count == 0 ? 0 : values[from]);
        long[] deltas = new long[BLOCK];
        for (int start = 1; start < count; start += BLOCK) {
            int size = Math.min(BLOCK, count - start);
            long least = Long.MAX_VALUE;
            for (int i = 0; i < size; i++) {
                long delta = values[from + start + i] - values[from + start + i - 1];
                deltas[i] = narrow ? (int) delta : delta;
                least = Math.min(least, deltas[i]);
            }
            sink.writeZigzag(least);
            int widths = sink.extend(BLOCK / MINIBLOCK);
            for (int first = 0; first < BLOCK; first += MINIBLOCK) {
                int held = Math.min(MINIBLOCK, size - first);
                long bits = 0;
                for (int i = first; i < first + held; i++) {
                    deltas[i] -= least;
                    bits |= deltas[i];
                }
                int width = BitPacking.widthOf(bits);
                sink.array()[widths + first / MINIBLOCK] = (byte) width;
                BitPacking.pack(deltas, first, held, MINIBLOCK, width, sink);
            }
        }
    }

    /** Decodes exactly {@code count} values. Those of an INT32 column are right in their low 32 bits. */
    public static void decode(ByteSource source, long[] values, int count) {
        long blockSize = source.readVarint();
        long miniblocks = source.readVarint();
        long total = source.readVarint();
        long value = source.readZigzag();
        if (miniblocks < 1
                || blockSize < miniblocks
                || blockSize > MAX_BLOCK
                || blockSize % (miniblocks * 8) != 0
                || total != count) {
            throw new CorruptDataException("its delta header gives " + total + " values in blocks of " + blockSize
                    + " and " + miniblocks + " miniblocks, for " + count + " values");
        }
        if (count == 0) {
            return;
        }
        int miniblock = (int) (blockSize / miniblocks);
        byte[] bytes = source.array();
        values[0] = value;
        int done = 1;
        while (done < count) {
            long least = source.readZigzag();
            int widths = source.take(miniblocks);
            for (int i = 0; i < miniblocks && done < count; i++) {
                int width = bytes[widths + i] & 0xff;
                if (width > Long.SIZE) {
                    throw new CorruptDataException("a delta is " + width + " bits wide");
                }
                int size = Math.min(miniblock, count - done);
                accumulate(bytes, source.take((long) miniblock / 8 * width), width, least, values, done, size);
                done += size;
            }
        }
    }

    /** Unpacks one miniblock and sums it onto the value before, in one pass. */
    private static void accumulate(
            byte[] bytes, int position, int width, long least, long[] values, int from, int count) {
        long value = values[from - 1];
        int done = 0;
        if (2 * width <= BitPacking.MAX_SINGLE_LOAD_WIDTH) {
            // Narrow differences, such as microseconds between ticks, are unpacked two from each 64-bit load.
            long mask = (1L << width) - 1;
            done = count & -2;
            for (int i = from, bit = 0; i < from + done; i += 2, bit += 2 * width) {
                long word = BitPacking.word(bytes, position, bit);
                value += least + (word & mask);
                values[i] = value;
                value += least + ((word >>> width) & mask);
                values[i + 1] = value;
            }
        } else if (width <= BitPacking.MAX_SINGLE_LOAD_WIDTH) {
            long mask = (1L << width) - 1;
            for (int bit = 0; done < count; done++, bit += width) {
                value += least + (BitPacking.word(bytes, position, bit) & mask);
                values[from + done] = value;
            }
        }
        for (; done < count; done++) {
            value += least + BitPacking.get(bytes, position, (long) done * width, width);
            values[from + done] = value;
        }
    }
}
