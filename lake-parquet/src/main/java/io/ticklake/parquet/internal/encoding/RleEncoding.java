package io.ticklake.parquet.internal.encoding;

import io.ticklake.error.CorruptDataException;
import java.util.Arrays;

/**
 * The hybrid of repeated runs and bit-packed groups of eight, for dictionary ids and null flags. Each run starts with a
 * varint: an even one counts repeats of one value, an odd one counts packed groups.
 */
public final class RleEncoding {
    /** A shorter run saves too little to be worth breaking the packed values around it. */
    private static final int MIN_REPEATS = 32;

    private static final int GROUP = 8;

    /** The most values that a packed run's one-byte header can count. Some readers accept no longer runs. */
    private static final int MAX_PACKED = 63 * GROUP;

    private RleEncoding() {}

    public static void encode(long[] values, int from, int count, int width, ByteSink sink) {
        int end = from + count;
        int pending = from;
        int at = from;
        while (at < end) {
            int runEnd = at + 1;
            while (runEnd < end && values[runEnd] == values[at]) {
                runEnd++;
            }
            if (runEnd - at >= MIN_REPEATS || (runEnd == end && pending == at)) {
                writePacked(values, pending, at, width, sink);
                sink.writeVarint((long) (runEnd - at) << 1);
                for (int shift = 0; shift < width; shift += Byte.SIZE) {
                    sink.write((int) (values[at] >>> shift));
                }
                at = runEnd;
                pending = runEnd;
            } else {
                at += GROUP;
            }
        }
        writePacked(values, pending, end, width, sink);
    }

    /** Decodes exactly {@code count} values. */
    public static void decode(ByteSource source, int width, int[] values, int count) {
        decodeCodes(source, width, values, count, 1L << width);
    }

    /** The same, for values that must be less than the number of a dictionary's entries. */
    public static void decodeCodes(ByteSource source, int width, int[] values, int count, long entries) {
        if (width > Integer.SIZE) {
            throw new CorruptDataException("a run's values are " + width + " bits wide");
        }
        int done = 0;
        while (done < count) {
            long header = source.readVarint();
            long length = Math.min(header >>> 1, Integer.MAX_VALUE);
            int size;
            int checked;
            if ((header & 1) == 0) {
                size = (int) Math.min(length, count - done);
                int value = (int) BitPacking.get(source.array(), source.take((width + 7) / 8), 0, width);
                Arrays.fill(values, done, done + size, value);
                checked = Math.min(1, size);
            } else {
                size = (int) Math.min(length * GROUP, count - done);
                // Some writers leave out the padding of the last group.
                long bytes = Math.max(((long) size * width + 7) / 8, Math.min(length * width, source.remaining()));
                BitPacking.unpack(source.array(), source.take(bytes), width, values, done, size);
                checked = size;
            }
            if (entries < 1L << width) {
                requireBelow((int) entries, values, done, done + checked);
            }
            done += size;
        }
    }

    /** Whether the next run repeats the one-bit value 1 at least {@code count} times. Consumes nothing. */
    public static boolean startsWithOnes(ByteSource source, int count) {
        int start = source.position();
        int length = source.remaining();
        long header = source.readVarint();
        boolean ones = (header & 1) == 0 && header >>> 1 >= count && source.readByte() == 1;
        source.point(source.array(), start, length);
        return ones;
    }

    private static void requireBelow(int entries, int[] codes, int from, int to) {
        int outside = 0;
        for (int i = from; i < to; i++) {
            outside |= codes[i] | (entries - 1 - codes[i]);
        }
        if (outside < 0) {
            throw new CorruptDataException("it holds a code beyond its dictionary of " + entries);
        }
    }

    private static void writePacked(long[] values, int from, int to, int width, ByteSink sink) {
        for (int start = from; start < to; start += MAX_PACKED) {
            int size = Math.min(MAX_PACKED, to - start);
            int groups = (size + GROUP - 1) / GROUP;
            sink.writeVarint(groups << 1 | 1);
            BitPacking.pack(values, start, size, groups * GROUP, width, sink);
        }
    }
}
