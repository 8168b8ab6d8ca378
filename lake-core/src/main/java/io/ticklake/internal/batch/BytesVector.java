package io.ticklake.internal.batch;

import io.ticklake.ColumnType;
import java.util.Arrays;

/**
 * Byte strings as ids into a {@link BytesPool}, so that a symbol is moved, filtered and sorted as an int. The id of a
 * null row is 0 and need not name an entry.
 */
public final class BytesVector extends Vector {
    private static final int LONG_RUN_ROWS = 32;

    private final BytesPool ownPool = new BytesPool();
    private final EntryMemo translated = new EntryMemo();
    private BytesPool pool = ownPool;
    private int[] ids = {};

    BytesVector(ColumnType type) {
        super(type);
    }

    /** The backing array of ids; valid up to {@link #size()} and until the vector grows. */
    public int[] ids() {
        return ids;
    }

    public BytesPool pool() {
        return pool;
    }

    public void add(byte[] bytes, int offset, int length) {
        addId(pool.intern(bytes, offset, length));
    }

    public void add(byte[] bytes) {
        add(bytes, 0, bytes.length);
    }

    /** Adds a row that holds an entry of {@link #pool()}. */
    public void addId(int id) {
        int row = extend(1);
        ids[row] = id;
    }

    /**
     * How many rows before {@code to} repeat the id of a row, itself included, if enough of those ahead do so to be worth
     * handling in bulk; otherwise 0. Symbols come in such runs in a slice.
     */
    public int longRunAt(int row, int to) {
        if (to - row < LONG_RUN_ROWS) {
            return 0;
        }
        int differs = Arrays.mismatch(ids, row, to - 1, ids, row + 1, to);
        int run = differs < 0 ? to - row : differs + 1;
        // The stub of a run that began earlier must not hide the long one behind it.
        boolean worthIt = run >= LONG_RUN_ROWS
                || (row + run + LONG_RUN_ROWS <= to
                        && Arrays.equals(
                                ids,
                                row + run,
                                row + run + LONG_RUN_ROWS - 1,
                                ids,
                                row + run + 1,
                                row + run + LONG_RUN_ROWS));
        return worthIt ? run : 0;
    }

    /** Empties the vector and makes its ids refer to another's pool, until the next {@link #clear()}. */
    public void share(BytesPool other) {
        clear();
        pool = other;
    }

    @Override
    public void clear() {
        super.clear();
        pool = ownPool;
        ownPool.clear();
        translated.forget();
    }

    @Override
    public long usedBytes() {
        return super.usedBytes() + ownPool.usedBytes();
    }

    @Override
    long heldBytes() {
        return super.heldBytes() + ownPool.bytes().length;
    }

    @Override
    public int slotBytes() {
        return Integer.BYTES;
    }

    @Override
    int capacity() {
        return ids.length;
    }

    @Override
    void reallocate(int capacity) {
        ids = Arrays.copyOf(ids, capacity);
    }

    @Override
    void zero(int row) {
        ids[row] = 0;
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
        BytesVector text = (BytesVector) source;
        if (text.pool == pool) {
            System.arraycopy(text.ids, from, ids, at, count);
        } else if (text.mightHaveNulls()) {
            int[] known = translated.over(text.pool);
            for (int i = 0; i < count; i++) {
                ids[at + i] = text.isNull(from + i) ? 0 : translate(known, text.pool, text.ids[from + i]);
            }
        } else {
            int[] known = translated.over(text.pool);
            int[] sourceIds = text.ids;
            int inRuns = 0;
            for (int run = text.longRunAt(from, from + count);
                    run > 0;
                    run = text.longRunAt(from + inRuns, from + count)) {
                Arrays.fill(ids, at + inRuns, at + inRuns + run, translate(known, text.pool, sourceIds[from + inRuns]));
                inRuns += run;
            }
            for (int done = copyKnown(known, sourceIds, from, ids, at, inRuns, count);
                    done < count;
                    done = copyKnown(known, sourceIds, from, ids, at, done, count)) {
                translate(known, text.pool, sourceIds[from + done]);
            }
        }
    }

    /** Translates rows up to the first whose entry is new, and returns its place. With no call in it, the loop is tight. */
    private static int copyKnown(int[] known, int[] source, int from, int[] target, int at, int done, int count) {
        for (int i = done; i < count; i++) {
            int id = known[source[from + i]];
            if (id == EntryMemo.UNSET) {
                return i;
            }
            target[at + i] = id;
        }
        return count;
    }

    @Override
    void copy(Vector source, int[] rows, int from, int to, int shift, int at) {
        BytesVector text = (BytesVector) source;
        IntVector.gather(text.ids, rows, from, to, shift, ids, at);
        if (text.pool != pool) {
            int[] known = translated.over(text.pool);
            for (int i = from; i < to; i++) {
                int row = at + i - from;
                ids[row] = text.isNull(rows[i] + shift) ? 0 : translate(known, text.pool, ids[row]);
            }
        }
    }

    /** Copies an entry into this pool the first time that a row uses it, so dropped rows leave nothing behind. */
    private int translate(int[] known, BytesPool from, int sourceId) {
        if (known[sourceId] == EntryMemo.UNSET) {
            known[sourceId] = pool.intern(from.bytes(), from.start(sourceId), from.length(sourceId));
        }
        return known[sourceId];
    }
}
