package io.ticklake.engine.internal.table;

import io.ticklake.Schema;
import io.ticklake.engine.internal.replay.OrderedRows;
import io.ticklake.engine.internal.replay.RowHasher;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The rows of some files in time order, each reduced to its {@link RowHasher hash}. Not thread-safe. */
final class RowHashes implements AutoCloseable {
    private final OrderedRows rows;
    private final RowHasher hasher;
    private final int timeColumn;
    private final MemoryBudget.Reservation memory;
    private long[] times = {};
    private long[] hashes = {};
    private int size;
    private int next;
    private boolean ended;
    private long[] taken = new long[16];

    RowHashes(FileSet files, Grant grant, MemoryBudget.Reservation memory) {
        this.memory = memory;
        Schema schema = files.table().schema();
        rows = new OrderedRows(files, Predicate.constant(true), schema.columns(), grant);
        hasher = new RowHasher(IntStream.range(0, schema.size()).toArray());
        timeColumn = schema.indexOf(files.table().timeColumn());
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

    /** Consumes the rows of a time, if they are next, and returns how many {@link #taken()} now holds. */
    int take(long time) {
        int count = 0;
        while (hasNext() && times[next] == time) {
            taken = count < taken.length ? taken : Arrays.copyOf(taken, 2 * count);
            taken[count++] = hashes[next++];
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
        memory.take((long) size * Long.BYTES, "Comparing " + size + " rows");
        next = 0;
        times = batch.longs(timeColumn).values();
        hashes = hasher.hash(batch);
    }
}
