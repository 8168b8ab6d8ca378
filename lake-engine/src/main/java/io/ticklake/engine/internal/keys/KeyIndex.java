package io.ticklake.engine.internal.keys;

import io.ticklake.Schema;
import io.ticklake.TickKey;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.Arrays;

/**
 * A hash table over rows of one batch, with one slot for each key. Keys compare as filters do: the zeros are equal, as are
 * all NaNs, and so are nulls. Not thread-safe.
 */
final class KeyIndex {
    static final int EMPTY = -1;

    private static final long NULL_HASH = 0x6e756c6cL;

    private final int[] columns;
    private Batch indexed;
    private int[] slots = {};
    private int mask;

    /** For batches of this schema, which must have the key's columns. */
    KeyIndex(TickKey key, Schema schema) {
        columns = key.columns().stream().mapToInt(schema::indexOf).toArray();
        indexed = new Batch(schema);
    }

    /** Empties the table, and makes room for this many rows of a batch. */
    void reset(Batch batch, int rows) {
        int capacity = Integer.highestOneBit(Math.max(2, rows + rows / 2)) * 2;
        slots = slots.length < capacity ? new int[capacity] : slots;
        Arrays.fill(slots, 0, capacity, EMPTY);
        mask = capacity - 1;
        indexed = batch;
    }

    /** The slot for the key of a row, of the indexed batch or of another with its schema. */
    int slotOf(Batch batch, int row) {
        int slot = hash(batch, row) & mask;
        while (slots[slot] != EMPTY && !sameKey(slots[slot], batch, row)) {
            slot = (slot + 1) & mask;
        }
        return slot;
    }

    /** The indexed row in a slot, or {@link #EMPTY}. */
    int rowAt(int slot) {
        return slots[slot];
    }

    void put(int slot, int row) {
        slots[slot] = row;
    }

    /** Whether two rows of one schema hold the very same values, down to the sign of a zero. */
    static boolean identical(Batch left, int leftRow, Batch right, int rightRow) {
        for (int column = 0; column < left.schema().size(); column++) {
            if (!equal(left.vector(column), leftRow, right.vector(column), rightRow, /* asKeys= */ false)) {
                return false;
            }
        }
        return true;
    }

    private boolean sameKey(int indexedRow, Batch batch, int row) {
        for (int column : columns) {
            if (!equal(indexed.vector(column), indexedRow, batch.vector(column), row, /* asKeys= */ true)) {
                return false;
            }
        }
        return true;
    }

    private static boolean equal(Vector left, int leftRow, Vector right, int rightRow, boolean asKeys) {
        if (left.isNull(leftRow) || right.isNull(rightRow)) {
            return left.isNull(leftRow) == right.isNull(rightRow);
        } else if (left instanceof BytesVector text) {
            BytesVector other = (BytesVector) right;
            return text.pool().equalEntries(text.ids()[leftRow], other.pool(), other.ids()[rightRow]);
        }
        return asKeys
                ? rank(left, leftRow) == rank(right, rightRow)
                : Values.stored(left, leftRow) == Values.stored(right, rightRow);
    }

    private int hash(Batch batch, int row) {
        long hash = 0;
        for (int column : columns) {
            Vector vector = batch.vector(column);
            long value = vector.isNull(row)
                    ? NULL_HASH
                    : vector instanceof BytesVector text ? text.pool().hashOf(text.ids()[row]) : rank(vector, row);
            hash = (hash ^ value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
            hash ^= hash >>> 29;
        }
        return (int) (hash >>> 32);
    }

    private static long rank(Vector numbers, int row) {
        long stored = Values.stored(numbers, row);
        return switch (numbers.type().kind()) {
            case DOUBLE -> Key.rank(Double.longBitsToDouble(stored));
            case FLOAT -> Key.rank(Float.intBitsToFloat((int) stored));
            default -> stored;
        };
    }
}
