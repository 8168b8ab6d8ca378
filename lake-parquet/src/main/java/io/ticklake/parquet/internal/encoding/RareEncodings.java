package io.ticklake.parquet.internal.encoding;

import io.ticklake.error.CorruptDataException;
import java.util.function.LongConsumer;

/** Encodings that other writers use and TickLake does not. Each is rewritten as PLAIN, so one decoder serves all. */
public final class RareEncodings {
    private RareEncodings() {}

    /** BYTE_STREAM_SPLIT: all first bytes, then all second bytes, and so on. */
    public static void joinStreams(ByteSource source, int width, int count, ByteSink plain) {
        int from = source.take((long) count * width);
        int to = plain.extend((long) count * width);
        for (int stream = 0; stream < width; stream++) {
            for (int i = 0; i < count; i++) {
                plain.array()[to + i * width + stream] = source.array()[from + stream * count + i];
            }
        }
    }

    /**
     * DELTA_LENGTH_BYTE_ARRAY: all lengths, then all bytes. With {@code sharedPrefixes}, DELTA_BYTE_ARRAY, which first
     * gives how many bytes each value shares with the one before.
     *
     * @param room is told how many bytes will be written, which may be the square of those read, and can refuse
     */
    public static void expandByteArrays(
            ByteSource source,
            boolean sharedPrefixes,
            boolean writeLengths,
            int count,
            LongConsumer room,
            ByteSink plain) {
        long[] prefixes = new long[count];
        long[] suffixes = new long[count];
        if (sharedPrefixes) {
            DeltaEncoding.decode(source, prefixes, count);
        }
        DeltaEncoding.decode(source, suffixes, count);
        room.accept(totalLength(prefixes, suffixes, source.remaining()) + (long) count * Integer.BYTES);
        int previous = 0;
        for (int i = 0; i < count; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            if (writeLengths) {
                plain.writeInt(prefix + suffix);
            }
            int start = plain.size();
            plain.write(plain.array(), previous, prefix);
            plain.write(source.array(), source.take(suffix), suffix);
            previous = start;
        }
    }

    private static long totalLength(long[] prefixes, long[] suffixes, int storedBytes) {
        long total = 0;
        int previousLength = 0;
        int left = storedBytes;
        for (int i = 0; i < prefixes.length; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            if (prefix < 0 || prefix > previousLength) {
                throw new CorruptDataException("a value shares " + prefix + " bytes with one of " + previousLength);
            } else if (suffix < 0 || suffix > left) {
                throw new CorruptDataException("it needs " + suffix + " more bytes and has " + left);
            }
            left -= suffix;
            previousLength = prefix + suffix;
            total += previousLength;
        }
        return total;
    }
}
