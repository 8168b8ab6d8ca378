package io.ticklake.engine.internal.series;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.error.MemoryBudgetException;

/** Charges an operator's state for its series to the query's memory, so that too many are refused before the heap runs out. */
public final class SeriesMemory implements AutoCloseable {
    private final MemoryBudget.Reservation reservation;
    private final SeriesIds series;
    private final String work;

    /** {@code work} begins the error, as in "Making bars". */
    public SeriesMemory(Grant grant, SeriesIds series, String work) {
        this.reservation = grant.reservation();
        this.series = series;
        this.work = work;
    }

    /** Call it before the state grows. The ids themselves are counted too. */
    public void require(long bytesPerSeries, long otherBytes) {
        long bytes = series.heldBytes() + series.size() * bytesPerSeries + otherBytes;
        try {
            reservation.require(bytes, work);
        } catch (MemoryBudgetException e) {
            // How many series are still to come is unknown, so no budget can be named that would be enough.
            throw e.isRetryable()
                    ? e
                    : new MemoryBudgetException(
                            work + " outgrew the memory budget at " + series.size() + " series, which took about "
                                    + bytes / Math.max(1, series.size())
                                    + " bytes each. Keep fewer with a filter, or raise the budget with LakeOptions.memoryBytes or --memory, and the heap with -Xmx",
                            e);
        }
    }

    @Override
    public void close() {
        reservation.close();
    }
}
