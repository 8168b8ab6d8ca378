package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.feed.BatchCursor;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.Watermark;
import io.ticklake.error.InvalidInputException;
import java.util.Arrays;
import java.util.List;

/**
 * Interleaves feeds in the total order, as runs: as many rows of one input as come before the next row of any other. No row
 * is copied, and a lone feed's runs are its whole batches. Not thread-safe.
 */
public final class Merge implements AutoCloseable {
    private final BatchCursor[] inputs;
    private final boolean sequenced;
    private int source = -1;
    private int end;
    private boolean closed;

    /** Takes over the feeds. If {@code sequenced}, ticks of one instant go by their sequence before their source. */
    public Merge(List<? extends Feed> feeds, boolean sequenced, Watermark watermark) {
        this.inputs =
                feeds.stream().map(feed -> new BatchCursor(feed, watermark)).toArray(BatchCursor[]::new);
        this.sequenced = sequenced;
        for (int i = 0; i < inputs.length; i++) {
            if (sequenced && !inputs[i].order().bars() && inputs[i].order().sequence() < 0) {
                close();
                throw new InvalidInputException(
                        "Source " + (i + 1) + " of the replay declares no sequence column to order it by");
            }
        }
    }

    public int inputCount() {
        return inputs.length;
    }

    public BatchCursor input(int index) {
        return inputs[index];
    }

    /** The input of the current run, which starts at that input's row. One that starts at 0 is the first of a batch. */
    public int source() {
        return source;
    }

    public int end() {
        return end;
    }

    /** Moves to the next run; false after the last one before the watermark. A failure closes everything. */
    public boolean nextRun() {
        requireOpen();
        try {
            if (source >= 0) {
                inputs[source].moveTo(end);
            }
            chooseRun();
            return source >= 0;
        } catch (RuntimeException | Error e) {
            close();
            throw e;
        }
    }

    void requireOpen() {
        if (closed) {
            throw new IllegalStateException("This replay was closed, or has failed");
        }
    }

    @Override
    public void close() {
        closed = true;
        Arrays.stream(inputs).forEach(BatchCursor::close);
    }

    private void chooseRun() {
        int first = -1;
        int second = -1;
        for (int i = 0; i < inputs.length; i++) {
            if (!inputs[i].hasRow()) {
                continue;
            }
            if (first < 0 || precedes(i, inputs[i].row(), first)) {
                second = first;
                first = i;
            } else if (second < 0 || precedes(i, inputs[i].row(), second)) {
                second = i;
            }
        }
        source = first;
        if (first >= 0) {
            BatchCursor input = inputs[first];
            end = second < 0 ? input.size() : input.row() + 1;
            while (end < input.size() && precedes(first, end, second)) {
                end++;
            }
        }
    }

    /** Whether a row of one input comes before the next row of another. */
    private boolean precedes(int index, int row, int otherIndex) {
        BatchCursor input = inputs[index];
        BatchCursor other = inputs[otherIndex];
        long time = input.timeNanos(row);
        long otherTime = other.timeNanos(other.row());
        if (time != otherTime) {
            return time < otherTime;
        } else if (input.order().bars() != other.order().bars()) {
            return input.order().bars();
        }
        int order =
                sequenced && !input.order().bars() ? Long.compare(input.sequence(row), other.sequence(other.row())) : 0;
        return order != 0 ? order < 0 : index < otherIndex;
    }
}
