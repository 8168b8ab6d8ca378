package io.ticklake.parquet.internal.read;

import io.ticklake.internal.Allowance;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Vector;
import java.util.IdentityHashMap;

/**
 * Keeps what one reader decodes, in all its columns together, within an {@link Allowance}. Its arrays are reused and
 * never shrink, so each counts at the largest that it has been. Not thread-safe.
 */
final class PageMemory {
    /** An entry of a pool has a start, and room for the pool to double. */
    private static final int ENTRY_BYTES = 2 * Integer.BYTES;

    private final Allowance allowance = new Allowance("the pages that are read together");
    private final IdentityHashMap<Object, Long> largest = new IdentityHashMap<>();

    /** Call before the arrays of a holder grow to this size. */
    void require(Object holder, long bytes) {
        Long held = largest.get(holder);
        if (held == null || bytes > held) {
            allowance.take(held == null ? bytes : bytes - held);
            largest.put(holder, bytes);
        }
    }

    /** The same for a vector's slots and null flags. */
    void requireRows(Vector vector, long rows) {
        require(vector, rows * (vector.slotBytes() + 1));
    }

    /** The same for the text of a vector that is not to share a dictionary's. */
    void requireEntries(BytesVector vector, long entries, long textBytes) {
        require(vector.pool(), entries * ENTRY_BYTES + textBytes + textBytes / 2);
    }
}
