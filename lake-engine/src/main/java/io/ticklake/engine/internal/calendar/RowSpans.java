package io.ticklake.engine.internal.calendar;

import io.ticklake.Column;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.LongVector;
import java.util.List;

/** Reads the time that each row covers: a tick's one moment, or a bar's from its start to its end. Not thread-safe. */
public final class RowSpans {
    private final Column start;
    private final Column end;
    private final long nanosPerStart;
    private final long nanosPerEnd;
    private long[] starts = {};
    private long[] ends = {};

    public RowSpans(RowType rows) {
        this.start = rows.startColumn();
        this.end = rows.timeColumn();
        this.nanosPerStart = Times.nanosPerUnit(start.type());
        this.nanosPerEnd = Times.nanosPerUnit(end.type());
    }

    /** The names of the columns that it reads. */
    public List<String> columns() {
        return List.of(start.name(), end.name());
    }

    public void show(Batch rows) {
        starts = ((LongVector) rows.vector(start.name())).values();
        ends = ((LongVector) rows.vector(end.name())).values();
    }

    public long start(int row) {
        return starts[row];
    }

    /** The first time after the row, in the unit of its start. */
    public long end(int row) {
        long last = nanosPerEnd == nanosPerStart ? ends[row] : Math.floorDiv(ends[row] * nanosPerEnd, nanosPerStart);
        return Math.max(last, Times.plusClamped(starts[row], 1));
    }
}
