package io.ticklake.engine.internal.feed;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;

/** A position in a {@link Feed}: its current batch, and a row of that. Not thread-safe. */
public final class BatchCursor implements AutoCloseable {
    private final Feed feed;
    private final RowOrder order;
    private final long nanosPerUnit;
    private Batch batch;
    private long[] times = {};
    private int size;
    private int row;
    private boolean ended;

    /** Takes over the feed. */
    public BatchCursor(Feed feed) {
        this.feed = feed;
        this.order = feed.order();
        this.nanosPerUnit = Times.nanosPerUnit(order.timeType());
        this.batch = new Batch(order.schema());
    }

    public RowOrder order() {
        return order;
    }

    /** Whether a row is at hand, after loading the next batch if this one is used up. */
    public boolean hasRow() {
        if (row == size && !ended) {
            Batch next = feed.next();
            ended = next == null;
            if (next != null) {
                batch = next;
                times = next.longs(order.time()).values();
                size = next.size();
                row = 0;
                requireNanos(times[0]);
                requireNanos(times[size - 1]);
            }
        }
        return row < size;
    }

    public Batch batch() {
        return batch;
    }

    /** The first row of the batch that is not used up. */
    public int row() {
        return row;
    }

    public int size() {
        return size;
    }

    public void moveTo(int index) {
        row = index;
    }

    public long timeNanos(int index) {
        return times[index] * nanosPerUnit;
    }

    /** Where a piece of about this many rows from the current one ends, so that it splits no instant of a batch in time order. */
    public int endOfPiece(int rows) {
        int end = (int) Math.min(size, (long) row + rows);
        while (end < size && times[end] == times[end - 1]) {
            end++;
        }
        return end;
    }

    /** The latest time in the batch, in whatever order its rows are. */
    public long latestNanos() {
        long earliest = times[0];
        long latest = earliest;
        for (int index = 1; index < size; index++) {
            earliest = Math.min(earliest, times[index]);
            latest = Math.max(latest, times[index]);
        }
        requireNanos(earliest);
        requireNanos(latest);
        return latest * nanosPerUnit;
    }

    public long sequence(int index) {
        return Values.stored(batch.vector(order.sequence()), index);
    }

    public BytesVector symbols() {
        return batch.bytes(order.symbol());
    }

    @Override
    public void close() {
        feed.close();
    }

    /** Only another writer's times can lie beyond epoch nanoseconds. */
    private void requireNanos(long time) {
        if (time * nanosPerUnit / nanosPerUnit != time) {
            throw new InvalidInputException("A tick's time, " + Times.toInstant(time, ColumnType.TIMESTAMP_US)
                    + ", is outside the years 1677 to 2262 that a replay spans; leave it out with a filter");
        }
    }
}
