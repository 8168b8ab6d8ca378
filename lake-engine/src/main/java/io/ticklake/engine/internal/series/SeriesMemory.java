package io.ticklake.engine.internal.series;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;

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
        reservation.require(
                series.heldBytes() + series.size() * bytesPerSeries + otherBytes,
                work + " for " + series.size() + " or more series");
    }

    @Override
    public void close() {
        reservation.close();
    }
}
