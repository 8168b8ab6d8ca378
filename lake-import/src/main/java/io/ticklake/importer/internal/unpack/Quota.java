package io.ticklake.importer.internal.unpack;

import io.ticklake.error.InvalidInputException;
import java.io.InputStream;

/** What one file may unpack to, so that a few bytes cannot take all memory, disk or time. Not thread-safe. */
final class Quota {
    private static final int MAX_ENTRIES = 100_000;
    private static final int MAX_NAME_CHARS = 100 * MAX_ENTRIES;

    /** Deflate cannot pass 1,032, and ticks seldom pass 20. */
    private static final int MAX_RATIO = 2000;

    private static final long FREE_BYTES = 256 << 20;

    private long bytesLeft;
    private int entries;
    private long nameChars;

    Quota(long packedBytes) {
        this.bytesLeft = FREE_BYTES + MAX_RATIO * packedBytes;
    }

    void countEntry(String name) {
        nameChars += name.length();
        if (++entries > MAX_ENTRIES || nameChars > MAX_NAME_CHARS) {
            throw new InvalidInputException("the archive holds over " + MAX_ENTRIES + " files, or their names over "
                    + MAX_NAME_CHARS + " characters; unpack it, and import its folder");
        }
    }

    /** Counts the bytes of one layer of packing. */
    InputStream counting(InputStream unpacked) {
        return new Tap(unpacked, (bytes, offset, length) -> {
            bytesLeft -= length;
            if (bytesLeft < 0) {
                throw new InvalidInputException("it unpacks to over " + MAX_RATIO
                        + " times its size, as ticks do not; if it does hold ticks, unpack it first");
            }
        });
    }
}
