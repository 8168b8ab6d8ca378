package io.ticklake.engine.internal.cache;

import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;

/**
 * The bytes of a few thousand rows, little-endian: their count, and then for each column
 *
 * <ol>
 *   <li>whether it has nulls, and if so a byte for each row;
 *   <li>for text, the strings that are new in its pool: their count, and each one's length and bytes;
 *   <li>its slots, by a {@link NumberPacker}.
 * </ol>
 *
 * <p>So a pool grows from block to block and a symbol keeps its id. A block costs the same however many symbols there are,
 * but can be read only after those before it, back to the last one that began with empty pools. Not thread-safe.
 */
final class BlockFormat {
    private final NumberPacker numbers = new NumberPacker();

    /** At least what {@link #put} writes. */
    static long maxBytes(Batch rows, int[] knownStrings) {
        long bytes = Integer.BYTES;
        for (int column = 0; column < knownStrings.length; column++) {
            Vector vector = rows.vector(column);
            bytes += 1 + NumberPacker.HEADER_BYTES + (long) rows.size() * (vector.slotBytes() + 1);
            if (vector instanceof BytesVector text) {
                BytesPool pool = text.pool();
                bytes += Integer.BYTES * (1L + pool.size() - knownStrings[column]);
                bytes += pool.textBytes() - pool.start(knownStrings[column]);
            }
        }
        return bytes;
    }

    /**
     * Writes some rows, at least one.
     *
     * @param knownStrings for each column, how much of its pool earlier blocks hold; it is brought up to date
     */
    void put(Batch rows, int[] knownStrings, ByteBuffer out) {
        int count = rows.size();
        out.putInt(count);
        for (int column = 0; column < knownStrings.length; column++) {
            Vector vector = rows.vector(column);
            out.put((byte) (vector.mightHaveNulls() ? 1 : 0));
            if (vector.mightHaveNulls()) {
                out.put(vector.nullFlags(), 0, count);
            }
            if (vector instanceof LongVector longs) {
                numbers.put(longs.values(), count, out);
            } else if (vector instanceof BytesVector text) {
                putStrings(text.pool(), knownStrings[column], out);
                knownStrings[column] = text.pool().size();
                numbers.put(text.ids(), count, out);
            } else {
                numbers.put(((IntVector) vector).values(), count, out);
            }
        }
    }

    /** Appends the rows of a block that has passed its checksum. The target's pools are as the block before left them. */
    void append(ByteBuffer in, Batch target) {
        int count = in.getInt();
        for (int column = 0; column < target.schema().size(); column++) {
            Vector vector = target.vector(column);
            int to = vector.extend(count);
            if (in.get() != 0) {
                in.get(vector.nullFlags(), to, count);
            }
            if (vector instanceof LongVector longs) {
                numbers.get(in, longs.values(), to, count);
            } else if (vector instanceof BytesVector text) {
                addStrings(in, text.pool());
                numbers.get(in, text.ids(), to, count);
            } else {
                numbers.get(in, ((IntVector) vector).values(), to, count);
            }
        }
    }

    long heldBytes() {
        return numbers.heldBytes();
    }

    private static void putStrings(BytesPool pool, int from, ByteBuffer out) {
        out.putInt(pool.size() - from);
        for (int id = from; id < pool.size(); id++) {
            out.putInt(pool.length(id)).put(pool.bytes(), pool.start(id), pool.length(id));
        }
    }

    private static void addStrings(ByteBuffer in, BytesPool pool) {
        byte[] string = {};
        for (int left = in.getInt(); left > 0; left--) {
            int length = in.getInt();
            string = string.length < length ? new byte[length] : string;
            in.get(string, 0, length);
            pool.add(string, 0, length);
        }
    }
}
