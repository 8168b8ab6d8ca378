package io.ticklake.internal.batch;

import io.ticklake.ColumnType;
import java.util.Arrays;

/**
 * Byte strings as ids into a {@link BytesPool}, so that a symbol is moved, filtered and sorted as an int. The id of a
 * null row is 0 and need not name an entry.
 */
public final class BytesVector extends Vector {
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
        System.arraycopy(((BytesVector) source).ids, from, ids, at, count);
        if (((BytesVector) source).pool != pool) {
            int[] known = translated.over(((BytesVector) source).pool);
            for (int i = 0; i < count; i++) {
                ids[at + i] = source.isNull(from + i) ? 0 : translate(known, source, ids[at + i]);
            }
        }
    }

    @Override
    void copy(Vector source, int[] rows, int from, int to, int shift, int at) {
        int[] sourceIds = ((BytesVector) source).ids;
        int[] target = ids;
        for (int i = from; i < to; i++) {
            target[at + i - from] = sourceIds[rows[i] + shift];
        }
        if (((BytesVector) source).pool != pool) {
            int[] known = translated.over(((BytesVector) source).pool);
            for (int i = from; i < to; i++) {
                int row = at + i - from;
                target[row] = source.isNull(rows[i] + shift) ? 0 : translate(known, source, target[row]);
            }
        }
    }

    /** Copies an entry into this pool the first time that a row uses it, so dropped rows leave nothing behind. */
    private int translate(int[] known, Vector source, int sourceId) {
        int id = known[sourceId];
        if (id == EntryMemo.UNSET) {
            BytesPool from = ((BytesVector) source).pool;
            id = pool.intern(from.bytes(), from.start(sourceId), from.length(sourceId));
            known[sourceId] = id;
        }
        return id;
    }
}
