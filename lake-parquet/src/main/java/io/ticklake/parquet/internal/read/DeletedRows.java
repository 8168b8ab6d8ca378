package io.ticklake.parquet.internal.read;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.PeekableIntIterator;
import org.roaringbitmap.RoaringBitmap;

/** The rows of a file that a reader must leave out, as seen from the start of one row group. Immutable. */
public final class DeletedRows {
    public static final DeletedRows NONE = new DeletedRows(null, 0, 0);

    /** Null if there are none, so that a table without deletion vectors never loads the library. */
    private final @Nullable RoaringBitmap bitmap;

    private final long end;

    /** The place in the file of what is row 0 here. */
    private final long origin;

    private DeletedRows(@Nullable RoaringBitmap bitmap, long end, long origin) {
        this.bitmap = bitmap;
        this.end = end;
        this.origin = origin;
    }

    /**
     * Reads a 32-bit Roaring bitmap of rows that count from the start of the file.
     *
     * @throws IllegalArgumentException if the bytes are no such bitmap
     */
    public static DeletedRows parse(ByteBuffer serialized) {
        RoaringBitmap bitmap = new RoaringBitmap();
        try {
            bitmap.deserialize(serialized);
        } catch (IOException | RuntimeException e) {
            throw new IllegalArgumentException("its bitmap is cut short or malformed", e);
        }
        if (!bitmap.validate()) {
            throw new IllegalArgumentException("its bitmap is malformed");
        }
        return bitmap.isEmpty() ? NONE : new DeletedRows(bitmap, Integer.toUnsignedLong(bitmap.last()) + 1, 0);
    }

    /** The same rows, as seen from a row of the file. */
    public DeletedRows from(long firstRow) {
        return isEmpty() ? this : new DeletedRows(bitmap, end, firstRow);
    }

    public boolean isEmpty() {
        return bitmap == null;
    }

    /** How many there are in the whole file. */
    public long count() {
        return bitmap == null ? 0 : bitmap.getLongCardinality();
    }

    /** The place in the file after the last of them. */
    public long end() {
        return end;
    }

    public long memoryBytes() {
        return bitmap == null ? 0 : bitmap.getLongSizeInBytes();
    }

    /** How many lie in {@code [from, to)}. */
    int countIn(int from, int to) {
        return bitmap == null || origin + from >= end
                ? 0
                : (int) bitmap.rangeCardinality(origin + from, Math.min(origin + to, end));
    }

    /** Takes them out of the first {@code count} of some ascending rows, which count from {@code base}. Returns how many are left. */
    int removeFrom(int[] rows, int count, int base) {
        int first = (int) (origin + base);
        PeekableIntIterator deleted = requireNonNull(bitmap).getIntIterator();
        deleted.advanceIfNeeded(first);
        int kept = 0;
        long next = -1;
        for (int i = 0; i < count; i++) {
            while (next < rows[i]) {
                next = deleted.hasNext() ? Integer.toUnsignedLong(deleted.next() - first) : Long.MAX_VALUE;
            }
            rows[kept] = rows[i];
            kept += next == rows[i] ? 0 : 1;
        }
        return kept;
    }
}
