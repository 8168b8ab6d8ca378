package io.ticklake.engine.internal.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Column;
import io.ticklake.Schema;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.scan.Source;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.IntVector;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import io.ticklake.internal.filter.Predicate;
import java.util.Arrays;

/**
 * The rows of some files in time order, each reduced to a 64-bit hash of its values. A null adds nothing to the hash, so a
 * row is the same before and after a column is added. Not thread-safe.
 */
final class RowHashes implements AutoCloseable {
    private final OrderedRows rows;
    private final int timeColumn;
    private long[] times = {};
    private long[] hashes = {};
    private int size;
    private int next;
    private boolean ended;
    private long[] taken = new long[16];

    RowHashes(Source source, long memoryBytes) {
        Schema schema = source.table().schema();
        rows = new OrderedRows(source, Predicate.constant(true), schema.columns(), memoryBytes);
        timeColumn = schema.indexOf(source.table().timeColumn());
    }

    boolean hasNext() {
        if (next == size && !ended) {
            Batch batch = rows.next();
            ended = batch == null;
            if (batch != null) {
                load(batch);
            }
        }
        return next < size;
    }

    /** The stored time of the next row, which must exist. */
    long time() {
        return times[next];
    }

    /** Consumes the rows of a time, if they are next, and returns how many {@link #taken()} now holds, sorted. */
    int take(long time) {
        int count = 0;
        while (hasNext() && times[next] == time) {
            taken = count < taken.length ? taken : Arrays.copyOf(taken, 2 * count);
            taken[count++] = hashes[next++];
        }
        if (count > 1) {
            Arrays.sort(taken, 0, count);
        }
        return count;
    }

    long[] taken() {
        return taken;
    }

    @Override
    public void close() {
        rows.close();
    }

    private void load(Batch batch) {
        size = batch.size();
        next = 0;
        times = batch.longs(timeColumn).values();
        hashes = hashes.length < size ? new long[size] : hashes;
        Arrays.fill(hashes, 0, size, 0);
        for (int index = 0; index < batch.schema().size(); index++) {
            Column column = batch.schema().column(index);
            byte[] name = (column.name() + " " + column.type()).getBytes(UTF_8);
            add(batch.vector(index), hash(name, 0, name.length));
        }
    }

    private void add(Vector vector, long salt) {
        long[] entries = vector instanceof BytesVector text ? hashEntries(text.pool()) : new long[0];
        for (int row = 0; row < size; row++) {
            if (!vector.isNull(row)) {
                long value = vector instanceof BytesVector text
                        ? entries[text.ids()[row]]
                        : vector instanceof LongVector longs ? longs.values()[row] : ((IntVector) vector).values()[row];
                hashes[row] += mix(salt ^ value);
            }
        }
    }

    private static long[] hashEntries(BytesPool pool) {
        long[] entries = new long[pool.size()];
        Arrays.setAll(entries, id -> hash(pool.bytes(), pool.start(id), pool.length(id)));
        return entries;
    }

    private static long hash(byte[] bytes, int offset, int length) {
        long hash = mix(length);
        for (int i = 0; i < length; i++) {
            hash = mix(hash + bytes[offset + i]);
        }
        return hash;
    }

    /** SplitMix64's step: a bijection in which every bit depends on every other. */
    private static long mix(long value) {
        long bits = value + 0x9e3779b97f4a7c15L;
        bits = (bits ^ (bits >>> 30)) * 0xbf58476d1ce4e5b9L;
        bits = (bits ^ (bits >>> 27)) * 0x94d049bb133111ebL;
        return bits ^ (bits >>> 31);
    }
}
