package io.ticklake.engine.internal.inventory;

import io.ticklake.ColumnType;
import io.ticklake.Coverage;
import io.ticklake.TradingCalendar;
import io.ticklake.engine.internal.calendar.RowSpans;
import io.ticklake.engine.internal.calendar.Timetable;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.KeySet;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out a {@link Coverage} from each series' times in order. */
public final class CoverageCounter {
    /** About what a {@link Coverage.Day} takes on the heap, and a tally too. */
    private static final int OBJECT_BYTES = 184;

    /** Each row may finish a day, so their memory is charged within a batch too. */
    private static final int CHARGE_ROWS = 8192;

    private final ColumnType timeType;
    private final long longGap;
    private final boolean hasCalendar;
    private final Timetable timetable;
    private final RowSpans spans;
    private final List<String> columns;
    private final SeriesIds series;
    private final List<Tally> tallies = new ArrayList<>();

    private long finishedDays;

    /** One series' finished dates, and the one being counted. */
    private final class Tally {
        final String symbol;
        final List<Coverage.Day> days = new ArrayList<>();
        int epochDay;
        long rows;
        long first;
        long last;
        long longestGap;
        long longestGapStart;
        long longGaps;

        /** The end of the open interval that holds the last tick. */
        long openUntil = Long.MIN_VALUE;

        Tally(String symbol) {
            this.symbol = symbol;
        }

        /** Adds one of the shown rows. A bar counts as a tick at its first open time. */
        void add(int row) {
            long start = spans.start(row);
            if (start >= last && start < openUntil) {
                count(start, start - last);
                return;
            }
            long time = timetable.firstOpen(start, spans.end(row));
            if (time < spans.end(row)) {
                moveTo(time);
                count(time, timetable.openTimeBetween(last, time));
            }
        }

        private void moveTo(long time) {
            if (rows > 0 && time < last) {
                throw new InvalidInputException(
                        "The bars of " + symbol + " overlap at " + Times.toInstant(last, timeType)
                                + ", so they have no gaps to measure; tell them apart with by, such as by their venue");
            }
            int day = timetable.at(time).epochDay();
            openUntil = timetable.at(time).end();
            if (rows == 0 || day != epochDay) {
                endDay();
                epochDay = day;
                first = time;
                last = time;
                longestGapStart = time;
            }
        }

        private void count(long time, long gap) {
            longGaps += gap > longGap ? 1 : 0;
            if (gap > longestGap) {
                longestGap = gap;
                longestGapStart = last;
            }
            last = time;
            rows++;
        }

        void endDay() {
            if (rows > 0) {
                finishedDays++;
                days.add(new Coverage.Day(
                        symbol,
                        LocalDate.ofEpochDay(epochDay),
                        rows,
                        Times.toInstant(first, timeType),
                        Times.toInstant(last, timeType),
                        Duration.ofNanos(longestGap * Times.nanosPerUnit(timeType)),
                        Times.toInstant(longestGapStart, timeType),
                        longGaps));
            }
            rows = 0;
            longestGap = 0;
            longGaps = 0;
        }
    }

    /**
     * Gaps longer than {@code longGap} are counted.
     *
     * @param calendar null for the whole of each of the rows' sessions
     */
    public CoverageCounter(RowType rows, Duration longGap, @Nullable TradingCalendar calendar) {
        if (longGap.isNegative()) {
            throw new InvalidInputException("A gap cannot be negative: " + longGap);
        }
        this.series = new SeriesIds(rows);
        this.timeType = rows.startColumn().type();
        this.longGap = longGap.toDays() > 2 ? Long.MAX_VALUE : longGap.toNanos() / Times.nanosPerUnit(timeType);
        this.hasCalendar = calendar != null;
        this.timetable = new Timetable(rows, calendar, null);
        this.spans = new RowSpans(rows);
        this.columns =
                Stream.concat(rows.series().stream(), spans.columns().stream()).toList();
    }

    /** The columns that it reads. */
    public List<String> columns() {
        return columns;
    }

    /** Reads the feed to its end. Dates are expected to have ticks as far as the {@code asked} times reach. */
    public Coverage count(Feed feed, KeySet asked, Grant grant) {
        SeriesLookup lookup = new SeriesLookup(series);
        try (SeriesMemory memory = new SeriesMemory(grant, series, "Listing the days")) {
            for (Batch batch = feed.next(); batch != null; batch = feed.next()) {
                lookup.show(batch);
                memory.require(2 * OBJECT_BYTES, finishedDays * OBJECT_BYTES);
                while (tallies.size() < series.size()) {
                    tallies.add(new Tally(series.nameOf(tallies.size())));
                }
                spans.show(batch);
                for (int row = 0; row < batch.size(); row++) {
                    tallies.get(lookup.seriesOf(row)).add(row);
                    if (row % CHARGE_ROWS == CHARGE_ROWS - 1) {
                        memory.require(2 * OBJECT_BYTES, finishedDays * OBJECT_BYTES);
                    }
                }
            }
        }
        tallies.forEach(Tally::endDay);
        List<Coverage.Day> days = Arrays.stream(series.sorted())
                .boxed()
                .flatMap(id -> tallies.get(id).days.stream())
                .toList();
        NavigableSet<LocalDate> present =
                days.stream().map(Coverage.Day::date).collect(Collectors.toCollection(TreeSet::new));
        ExpectedDates expected = new ExpectedDates(timetable, present, asked);
        return new Coverage(days, hasCalendar ? expected.byCalendar() : expected.byWeekday());
    }
}
