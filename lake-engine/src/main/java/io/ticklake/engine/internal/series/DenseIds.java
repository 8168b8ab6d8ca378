package io.ticklake.engine.internal.series;

import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Numbers longs from 0, in the order in which they first come. Not thread-safe. */
public final class DenseIds {
    // Open addressing. A slot holds an id plus 1, or 0 if it is free.
    private long[] keys = new long[16];
    private int[] slots = new int[16];
    private int size;

    public int size() {
        return size;
    }

    public int idOf(long key) {
        int slot = slotOf(key);
        return slots[slot] != 0 ? slots[slot] - 1 : add(key, slot);
    }

    /** In no order. */
    public LongStream keys() {
        return IntStream.range(0, slots.length).filter(slot -> slots[slot] != 0).mapToLong(slot -> keys[slot]);
    }

    long heldBytes() {
        return (long) slots.length * (Long.BYTES + Integer.BYTES);
    }

    private int slotOf(long key) {
        int mask = slots.length - 1;
        int slot = (int) ((key * 0x9E3779B97F4A7C15L) >>> Long.numberOfLeadingZeros(mask));
        while (slots[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    private int add(long key, int slot) {
        keys[slot] = key;
        slots[slot] = ++size;
        if (size * 3L > slots.length) {
            long[] oldKeys = keys;
            int[] oldSlots = slots;
            keys = new long[2 * oldSlots.length];
            slots = new int[keys.length];
            for (int old = 0; old < oldSlots.length; old++) {
                if (oldSlots[old] != 0) {
                    int moved = slotOf(oldKeys[old]);
                    keys[moved] = oldKeys[old];
                    slots[moved] = oldSlots[old];
                }
            }
        }
        return size - 1;
    }
}
