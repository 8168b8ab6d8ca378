package io.ticklake.market.internal.check;

import io.ticklake.TradingCalendar;
import io.ticklake.engine.internal.calendar.RowSpans;
import io.ticklake.engine.internal.calendar.Timetable;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The batch that the rules are looking at, with each row's series and time. Times are in their stored unit. Not thread-safe. */
final class CheckedRows {
    final RowType type;
    final @Nullable TradingCalendar calendar;
    final Timetable timetable;
    final SeriesIds series;

    private final SeriesLookup lookup;
    private final RowSpans spans;
    private final boolean startsMayBeClosed;
    private Batch batch;
    private int[] seriesOfRow = {};

    CheckedRows(RowType type, @Nullable TradingCalendar calendar) {
        this.type = type;
        this.calendar = calendar == null ? null : calendar.forSession(type.session());
        this.timetable = new Timetable(type, calendar, null);
        this.series = new SeriesIds(type);
        this.lookup = new SeriesLookup(series);
        this.spans = new RowSpans(type);
        this.startsMayBeClosed = calendar != null && type.isBars();
        this.batch = new Batch(type.schema());
    }

    void show(Batch next) {
        batch = next;
        lookup.show(next);
        spans.show(next);
        seriesOfRow = lookup.seriesOfRows();
    }

    Batch batch() {
        return batch;
    }

    int seriesOf(int row) {
        return seriesOfRow[row];
    }

    /** A tick's time, or the first moment of a bar at which the market is open. */
    long time(int row) {
        return startsMayBeClosed ? timetable.firstOpen(spans.start(row), spans.end(row)) : spans.start(row);
    }

    /** The first time after the row. */
    long end(int row) {
        return spans.end(row);
    }

    /** The trading date, as days since 1970. */
    int dayOf(long time) {
        return timetable.at(time).epochDay();
    }

    long unitsOf(Duration length) {
        return TimeUnit.NANOSECONDS.convert(length)
                / Times.nanosPerUnit(type.startColumn().type());
    }

    long heldBytes() {
        return lookup.heldBytes();
    }
}
