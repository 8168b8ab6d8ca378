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
    private final Watermark watermark;
    private final RowOrder order;
    private final long nanosPerUnit;
    private Batch batch;
    private long[] times = {};
    private int size;
    private int row;

    /** The watermark at which the feed last gave null. */
    private long pausedAt = Long.MIN_VALUE;

    /** Takes over a feed that ends with its data. */
    public BatchCursor(Feed feed) {
        this(feed, Watermark.NONE);
    }

    /** Takes over a feed that goes on whenever the watermark has risen. */
    public BatchCursor(Feed feed, Watermark watermark) {
        this.feed = feed;
        this.watermark = watermark;
        this.order = feed.order();
        this.nanosPerUnit = Times.nanosPerUnit(order.timeType());
        this.batch = new Batch(order.schema());
    }

    public RowOrder order() {
        return order;
    }

    /** Whether a row is at hand, after loading the next batch if this one is used up. */
    public boolean hasRow() {
        if (row == size && pausedAt < watermark.nanos()) {
            Batch next = feed.next();
            if (next == null) {
                pause();
            } else {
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

    /** A feed that goes on has given the buffers of its last batch back, and another read may be filling them. */
    private void pause() {
        pausedAt = watermark.nanos();
        if (watermark.canRise()) {
            batch = new Batch(order.schema());
            size = 0;
            row = 0;
        }
    }

    /** Only another writer's times can lie beyond epoch nanoseconds. */
    private void requireNanos(long time) {
        if (time * nanosPerUnit / nanosPerUnit != time) {
            throw new InvalidInputException("A tick's time, " + Times.toInstant(time, ColumnType.TIMESTAMP_US)
                    + ", is outside the years 1677 to 2262 that a replay spans; leave it out with a filter");
        }
    }
}
