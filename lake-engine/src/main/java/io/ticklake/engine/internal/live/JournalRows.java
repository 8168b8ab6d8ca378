package io.ticklake.engine.internal.live;

import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import java.nio.ByteBuffer;

/**
 * Rows as the payload of a {@link JournalRecord}: their vectors as they are in memory, one after the other.
 *
 * <p>A column is a byte that says whether it has nulls, a flag for each row if it has, and then a 4- or 8-byte slot for each
 * row. The slots of text are ids, and the entries that they name come before them: their number, then each one's length
 * and bytes.
 */
final class JournalRows {
    private JournalRows() {}

    static void encode(Batch rows, JournalRecord record) {
        int count = rows.size();
        ByteBuffer out = record.begin(count, sizeOf(rows));
        for (int column = 0; column < rows.schema().size(); column++) {
            Vector vector = rows.vector(column);
            out.put((byte) (vector.mightHaveNulls() ? 1 : 0));
            if (vector.mightHaveNulls()) {
                out.put(vector.nullFlags(), 0, count);
            }
            if (vector instanceof BytesVector text) {
                putEntries(text.pool(), out);
                out.asIntBuffer().put(text.ids(), 0, count);
            } else if (vector instanceof IntVector ints) {
                out.asIntBuffer().put(ints.values(), 0, count);
            } else {
                out.asLongBuffer().put(((LongVector) vector).values(), 0, count);
            }
            out.position(out.position() + count * vector.slotBytes());
        }
    }

    /** Appends a record's rows to a batch of the schema that they were written with. */
    static void decode(JournalRecord record, Batch target) {
        int count = record.rows();
        ByteBuffer in = record.payload();
        for (int column = 0; column < target.schema().size(); column++) {
            Vector vector = target.vector(column);
            int first = vector.extend(count);
            if (in.get() != 0) {
                in.get(vector.nullFlags(), first, count);
            }
            if (vector instanceof BytesVector text) {
                int[] entries = getEntries(in, text.pool());
                int[] ids = text.ids();
                in.asIntBuffer().get(ids, first, count);
                for (int row = first; row < first + count; row++) {
                    ids[row] = text.isNull(row) ? 0 : entries[ids[row]];
                }
            } else if (vector instanceof IntVector ints) {
                in.asIntBuffer().get(ints.values(), first, count);
            } else {
                in.asLongBuffer().get(((LongVector) vector).values(), first, count);
            }
            in.position(in.position() + count * vector.slotBytes());
        }
    }

    private static int sizeOf(Batch rows) {
        long bytes = 0;
        for (int column = 0; column < rows.schema().size(); column++) {
            Vector vector = rows.vector(column);
            bytes += 1 + (long) rows.size() * (vector.slotBytes() + (vector.mightHaveNulls() ? 1 : 0));
            if (vector instanceof BytesVector text) {
                BytesPool pool = text.pool();
                bytes += Integer.BYTES * (1L + pool.size()) + pool.start(pool.size());
            }
        }
        return Math.toIntExact(bytes);
    }

    private static void putEntries(BytesPool pool, ByteBuffer out) {
        out.putInt(pool.size());
        for (int id = 0; id < pool.size(); id++) {
            out.putInt(pool.length(id)).put(pool.bytes(), pool.start(id), pool.length(id));
        }
    }

    /** Returns the id that each entry has in the pool. */
    private static int[] getEntries(ByteBuffer in, BytesPool pool) {
        int[] ids = new int[in.getInt()];
        for (int entry = 0; entry < ids.length; entry++) {
            int length = in.getInt();
            ids[entry] = pool.intern(in.array(), in.arrayOffset() + in.position(), length);
            in.position(in.position() + length);
        }
        return ids;
    }
}
