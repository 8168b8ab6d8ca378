package io.ticklake.parquet.internal.read;

import io.ticklake.Meter;
import io.ticklake.error.CorruptDataException;
import io.ticklake.internal.FormatLimits;
import io.ticklake.parquet.internal.encoding.ByteSource;
import java.util.function.LongConsumer;

/** The part of one column chunk that is in memory, in a row group too large to fetch whole. Not thread-safe. */
final class PageWindow {
    /** Enough for any header but one with very long statistics. */
    private static final int HEADER_GUESS_BYTES = 1024;

    private static final int MAX_HEADER_BYTES = 16 << 20;

    private final FileTail file;
    private final Meter meter;
    private final LongConsumer room;
    private byte[] bytes;
    private int base;
    private int capacity;

    /** The file's bytes {@code [start, end)} are held from {@link #base} on. */
    private long start;

    private long end;

    /** Uses a range of a shared buffer, until it meets a page that is larger, whose size {@code room} may refuse. */
    PageWindow(FileTail file, Meter meter, byte[] shared, int base, int capacity, LongConsumer room) {
        this.room = room;
        this.file = file;
        this.meter = meter;
        this.bytes = shared;
        this.base = base;
        this.capacity = capacity;
    }

    /**
     * Points the source at a page, all of which is then held.
     *
     * @param limit where in the file the page must have ended
     * @param wantedEnd how far it is worth reading ahead
     * @param header is overwritten
     */
    void showPage(long offset, long limit, long wantedEnd, PageHeader header, ByteSource source) {
        long pageBytes = headerBytes(offset, limit, wantedEnd, header, source) + (long) header.storedBytes;
        if (pageBytes > limit - offset || header.storedBytes > FormatLimits.MAX_PAGE_BYTES) {
            throw new CorruptDataException(
                    "it claims " + pageBytes + " bytes, more than its chunk or the limit of 256 MiB");
        }
        show(offset, (int) pageBytes, wantedEnd, source);
    }

    private int headerBytes(long offset, long limit, long wantedEnd, PageHeader header, ByteSource source) {
        for (int guess = HEADER_GUESS_BYTES; ; guess *= 4) {
            int shown = (int) Math.min(guess, limit - offset);
            show(offset, shown, wantedEnd, source);
            try {
                header.parse(source);
                return shown - source.remaining();
            } catch (CorruptDataException e) {
                if (shown < guess || guess >= MAX_HEADER_BYTES) {
                    throw e;
                }
            }
        }
    }

    private void show(long offset, int length, long wantedEnd, ByteSource source) {
        if (offset < start || offset + length > end) {
            int kept = offset < start ? 0 : (int) Math.max(0, end - offset);
            byte[] held = bytes;
            int keptAt = kept == 0 ? 0 : base + (int) (offset - start);
            if (length > capacity) {
                room.accept(length);
                bytes = new byte[length + ByteSource.PADDING];
                base = 0;
                capacity = length;
            }
            System.arraycopy(held, keptAt, bytes, base, kept);
            int total = (int) Math.max(length, Math.min(capacity, wantedEnd - offset));
            file.readPages(offset + kept, total - kept, bytes, base + kept, meter);
            start = offset;
            end = offset + total;
        }
        source.point(bytes, base + (int) (offset - start), length);
    }
}
