package io.ticklake.parquet.internal.write;

import io.ticklake.parquet.internal.encoding.BitPacking;
import java.util.Arrays;

/** Gives distinct longs codes that count up from 0. Reusable; not thread-safe. */
final class LongDictionary {
    private long[] entries = {};

    /** Open addressing: code + 1, or 0 for a free slot. */
    private int[] slots = {};

    private int size;

    /** Fills in the code of each value, or gives up and returns false at more than {@code maxEntries} distinct ones. */
    boolean build(long[] values, int count, int maxEntries, long[] codes) {
        int bits = BitPacking.widthOf(maxEntries) + 1;
        int mask = (1 << bits) - 1;
        if (entries.length < maxEntries || slots.length <= mask) {
            entries = new long[maxEntries];
            slots = new int[mask + 1];
        }
        Arrays.fill(slots, 0, mask + 1, 0);
        size = 0;
        for (int i = 0; i < count; i++) {
            long value = values[i];
            int slot = (int) (((value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L) >>> (Long.SIZE - bits));
            while (slots[slot] != 0 && entries[slots[slot] - 1] != value) {
                slot = (slot + 1) & mask;
            }
            if (slots[slot] == 0) {
                if (size == maxEntries) {
                    return false;
                }
                entries[size++] = value;
                slots[slot] = size;
            }
            codes[i] = slots[slot] - 1L;
        }
        return true;
    }

    /** The distinct values by code, up to {@link #size()}. */
    long[] entries() {
        return entries;
    }

    int size() {
        return size;
    }
}
