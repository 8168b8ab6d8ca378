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
        int run = runLength(row, to);
        // A short run counts too if a long one follows: it is usually the end of a run that began before this row.
        return run >= LONG_RUN_ROWS || runLength(row + run, to) >= LONG_RUN_ROWS ? run : 0;
    }

    private int runLength(int row, int to) {
        int differs = Arrays.mismatch(ids, row, to - 1, ids, row + 1, to);
        return differs < 0 ? to - row : differs + 1;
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
        return super.usedBytes() + pool.usedBytes();
    }

    @Override
    public long heldBytes() {
        return super.heldBytes() + ownPool.heldBytes();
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
    long sumOfEvery(int step, int from, int to) {
        return IntVector.sumOfEvery(ids, step, from, to);
    }

    @Override
    void copy(Vector source, int from, int count, int at) {
        BytesVector text = (BytesVector) source;
        if (text.pool == pool) {
            System.arraycopy(text.ids, from, ids, at, count);
        } else if (text.mightHaveNulls()) {
            copyWithNulls(text, from, count, at);
        } else {
            copyWithoutNulls(text, from, count, at);
        }
    }

    private void copyWithoutNulls(BytesVector text, int from, int count, int at) {
        int[] known = translated.over(text.pool);
        int done = 0;
        for (int run; (run = text.longRunAt(from + done, from + count)) > 0; done += run) {
            Arrays.fill(ids, at + done, at + done + run, translate(known, text.pool, text.ids[from + done]));
        }
        while ((done = copyKnown(known, text.ids, from, ids, at, done, count)) < count) {
            translate(known, text.pool, text.ids[from + done]);
        }
    }

    /** Masks the nulls, as a branch on them would often be mispredicted. */
    private void copyWithNulls(BytesVector text, int from, int count, int at) {
        if (text.pool.size() == 0) {
            Arrays.fill(ids, at, at + count, 0);
            return;
        }
        int[] known = translated.over(text.pool);
        byte[] flags = text.nullFlags();
        int[] source = text.ids;
        int[] target = ids;
        for (int i = 0; i < count; i++) {
            int id = known[source[from + i]] & (flags[from + i] - 1);
            target[at + i] = id == EntryMemo.UNSET ? translate(known, text.pool, source[from + i]) : id;
        }
    }

    /** Translates rows up to the first whose entry is new, and returns that row's index. The loop makes no call, so the JIT can unroll it. */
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
