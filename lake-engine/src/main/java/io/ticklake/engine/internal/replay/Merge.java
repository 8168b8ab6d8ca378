package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.error.InvalidInputException;
import java.util.Arrays;
import java.util.List;

/**
 * Interleaves feeds in the total order, as runs: as many rows of one lane as come before the next row of any other. No row
 * is copied, and a lone feed's runs are its whole batches. Not thread-safe.
 */
public final class Merge implements AutoCloseable {
    private final BatchCursor[] lanes;
    private final boolean sequenced;
    private int source = -1;
    private int end;
    private boolean closed;

    /** Takes over the feeds. If {@code sequenced}, ticks of one instant go by their sequence before their source. */
    public Merge(List<? extends Feed> feeds, boolean sequenced) {
        this.lanes = feeds.stream().map(BatchCursor::new).toArray(BatchCursor[]::new);
        this.sequenced = sequenced;
        for (int i = 0; i < lanes.length; i++) {
            if (sequenced && !lanes[i].order().bars() && lanes[i].order().sequence() < 0) {
                close();
                throw new InvalidInputException(
                        "Source " + (i + 1) + " of the replay declares no sequence column to order it by");
            }
        }
    }

    int laneCount() {
        return lanes.length;
    }

    BatchCursor lane(int index) {
        return lanes[index];
    }

    /** The lane of the current run, which starts at that lane's row. One that starts at 0 is the first of a batch. */
    int source() {
        return source;
    }

    int end() {
        return end;
    }

    /** Moves to the next run; false after the last. A failure closes everything. */
    boolean nextRun() {
        if (closed) {
            throw new IllegalStateException("This replay was closed, or has failed");
        }
        try {
            if (source >= 0) {
                lanes[source].moveTo(end);
            }
            chooseRun();
            return source >= 0;
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    @Override
    public void close() {
        closed = true;
        Arrays.stream(lanes).forEach(BatchCursor::close);
    }

    private void chooseRun() {
        int first = -1;
        int second = -1;
        for (int i = 0; i < lanes.length; i++) {
            if (!lanes[i].hasRow()) {
                continue;
            }
            if (first < 0 || precedes(i, lanes[i].row(), first)) {
                second = first;
                first = i;
            } else if (second < 0 || precedes(i, lanes[i].row(), second)) {
                second = i;
            }
        }
        source = first;
        if (first >= 0) {
            BatchCursor lane = lanes[first];
            end = second < 0 ? lane.size() : lane.row() + 1;
            while (end < lane.size() && precedes(first, end, second)) {
                end++;
            }
        }
    }

    /** Whether a row of one lane comes before the next row of another. */
    private boolean precedes(int index, int row, int otherIndex) {
        BatchCursor lane = lanes[index];
        BatchCursor other = lanes[otherIndex];
        long time = lane.timeNanos(row);
        long otherTime = other.timeNanos(other.row());
        if (time != otherTime) {
            return time < otherTime;
        } else if (lane.order().bars() != other.order().bars()) {
            return lane.order().bars();
        }
        int order =
                sequenced && !lane.order().bars() ? Long.compare(lane.sequence(row), other.sequence(other.row())) : 0;
        return order != 0 ? order < 0 : index < otherIndex;
    }
}
