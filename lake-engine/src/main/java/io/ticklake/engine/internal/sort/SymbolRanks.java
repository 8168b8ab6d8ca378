package io.ticklake.engine.internal.sort;

import io.ticklake.internal.batch.BytesPool;
import org.jspecify.annotations.Nullable;

/** The place of each entry of a pool among the others, by UTF-8 bytes. Reusable; not thread-safe. */
final class SymbolRanks {
    private int[] sorted = {};
    private int[] spare = {};

    // The pool that spare ranks.
    private @Nullable BytesPool ranked;
    private long rankedGeneration;
    private int rankedSize;

    /** The rank by entry id; valid until the next call. The pool's entries must be distinct. */
    int[] of(BytesPool pool) {
        int size = pool.size();
        if (pool == ranked && pool.generation() == rankedGeneration && size == rankedSize) {
            return spare;
        }
        ranked = pool;
        rankedGeneration = pool.generation();
        rankedSize = size;
        if (sorted.length < size) {
            sorted = new int[size * 2];
            spare = new int[size * 2];
        }
        for (int id = 0; id < size; id++) {
            sorted[id] = id;
        }
        mergeSort(pool, 0, size);
        for (int rank = 0; rank < size; rank++) {
            spare[sorted[rank]] = rank;
        }
        return spare;
    }

    /** The JDK sorts by a comparator only when the ids are boxed. Entries often come sorted, which costs one pass. */
    private void mergeSort(BytesPool pool, int from, int to) {
        if (to - from < 2) {
            return;
        }
        int middle = (from + to) >>> 1;
        mergeSort(pool, from, middle);
        mergeSort(pool, middle, to);
        if (pool.compare(sorted[middle - 1], sorted[middle]) > 0) {
            System.arraycopy(sorted, from, spare, from, middle - from);
            for (int left = from, right = middle, at = from; left < middle; at++) {
                sorted[at] =
                        right == to || pool.compare(spare[left], sorted[right]) < 0 ? spare[left++] : sorted[right++];
            }
        }
    }
}
