package io.ticklake.engine.internal.feed;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.batch.Values;

/** A place in a {@link Feed}. Not thread-safe. */
public final class BatchCursor implements AutoCloseable {
    private final Feed feed;
    private final RowOrder keys;
    private final long nanosPerUnit;
    private Batch batch;
    private long[] times = {};
    private int size;
    private int row;
    private boolean ended;

    /** Takes over the feed. */
    public BatchCursor(Feed feed) {
        this.feed = feed;
        this.keys = feed.order();
        this.nanosPerUnit = Times.nanosPerUnit(keys.timeType());
        this.batch = new Batch(keys.schema());
    }

    public RowOrder order() {
        return keys;
    }

    /** Whether a row is at hand, after loading the next batch if this one is used up. */
    public boolean hasRow() {
        if (row == size && !ended) {
            Batch next = feed.next();
            ended = next == null;
            if (next != null) {
                batch = next;
                times = next.longs(keys.time()).values();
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

    public void moveTo(int place) {
        row = place;
    }

    public long timeNanos(int place) {
        return times[place] * nanosPerUnit;
    }

    /** The latest time in the batch, in whatever order its rows are. */
    public long latestNanos() {
        long earliest = times[0];
        long latest = earliest;
        for (int place = 1; place < size; place++) {
            earliest = Math.min(earliest, times[place]);
            latest = Math.max(latest, times[place]);
        }
        requireNanos(earliest);
        requireNanos(latest);
        return latest * nanosPerUnit;
    }

    public long sequence(int place) {
        return Values.stored(batch.vector(keys.sequence()), place);
    }

    public BytesVector symbols() {
        return batch.bytes(keys.symbol());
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
