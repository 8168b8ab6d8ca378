package io.ticklake.parquet.internal.encoding;

import io.ticklake.error.CorruptDataException;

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
     */
    public static void expandByteArrays(
            ByteSource source, boolean sharedPrefixes, boolean writeLengths, int count, ByteSink plain) {
        long[] prefixes = new long[count];
        long[] suffixes = new long[count];
        if (sharedPrefixes) {
            DeltaEncoding.decode(source, prefixes, count);
        }
        DeltaEncoding.decode(source, suffixes, count);
        int previous = 0;
        int previousLength = 0;
        for (int i = 0; i < count; i++) {
            int prefix = (int) prefixes[i];
            int suffix = (int) suffixes[i];
            if (prefix < 0 || prefix > previousLength) {
                throw new CorruptDataException("a value shares " + prefix + " bytes with one of " + previousLength);
            }
            int suffixStart = source.take(suffix);
            if (writeLengths) {
                plain.writeInt(prefix + suffix);
            }
            int start = plain.size();
            plain.write(plain.array(), previous, prefix);
            plain.write(source.array(), suffixStart, suffix);
            previous = start;
            previousLength = prefix + suffix;
        }
    }
}
