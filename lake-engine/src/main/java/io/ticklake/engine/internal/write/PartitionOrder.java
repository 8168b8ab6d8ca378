package io.ticklake.engine.internal.write;

import io.ticklake.Partitioning;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.scan.SessionCalendar;

/**
 * Watches whether a write's rows come partition after partition. While they do, all rows before a step forward lie in
 * partitions that are finished. Not thread-safe.
 */
final class PartitionOrder {
    /** What a row means for those before it. */
    enum Step {
        NONE,
        /** It begins a later partition. */
        FORWARD,
        /** It is the first to return to a partition that seemed finished. No step follows. */
        BACK
    }

    private final Partitioning partitioning;
    private final SessionCalendar calendar;
    private boolean wentBack;

    // The times that make no step: after the first, and up to the second.
    private long finishedUpTo = Long.MIN_VALUE;
    private long partitionEnd = Long.MIN_VALUE;

    PartitionOrder(TableSpec table) {
        this.partitioning = table.partitioning();
        this.calendar = new SessionCalendar(table);
    }

    /** Takes note of the next row's stored time. */
    Step stepTo(long time) {
        if (wentBack || isCurrent(time)) {
            return Step.NONE;
        } else if (time <= finishedUpTo) {
            wentBack = true;
            return Step.BACK;
        }
        finishedUpTo = partitionEnd;
        partitionEnd = Partition.of(time, partitioning, calendar).lastTime();
        return Step.FORWARD;
    }

    /** How many rows, up to {@code most}, go by before the next step. That at {@code from} has been stepped to. */
    int rowsBeforeStep(long[] times, int from, int most) {
        int count = wentBack ? most : 1;
        while (count < most && isCurrent(times[from + count])) {
            count++;
        }
        return count;
    }

    private boolean isCurrent(long time) {
        return time > finishedUpTo && time <= partitionEnd;
    }
}
