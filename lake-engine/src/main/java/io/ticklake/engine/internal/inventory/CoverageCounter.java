package io.ticklake.engine.internal.inventory;

import io.ticklake.ColumnType;
import io.ticklake.Coverage;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Verdict;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Works out a {@link Coverage} from each series' times in order. */
public final class CoverageCounter {
    /** A range that reaches further than this beyond the ticks counts as open on that side. */
    private static final int MAX_EDGE_YEARS = 1;

    /** About what a {@link Coverage.Day} takes on the heap, and a tally too. */
    private static final int OBJECT_BYTES = 184;

    /** Each row may finish a day, so their memory is charged within a batch too. */
    private static final int CHARGE_ROWS = 8192;

    private final ColumnType timeType;
    private final long longGap;
    private final SessionCalendar calendar;
    private final RowType type;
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

        Tally(String symbol) {
            this.symbol = symbol;
        }

        void add(long time) {
            if (rows > 0 && time < last) {
                throw new InvalidInputException(
                        "The bars of " + symbol + " overlap at " + Times.toInstant(last, timeType)
                                + ", so they have no gaps to measure; tell them apart with by, such as by their venue");
            }
            int day = calendar.epochDayOf(time);
            if (rows == 0 || day != epochDay) {
                endDay();
                epochDay = day;
                first = time;
                last = time;
                longestGapStart = time;
            }
            longGaps += time - last > longGap ? 1 : 0;
            if (time - last > longestGap) {
                longestGap = time - last;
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

    /** Gaps longer than {@code longGap} are counted. */
    public CoverageCounter(RowType rows, Duration longGap) {
        if (longGap.isNegative()) {
            throw new InvalidInputException("A gap cannot be negative: " + longGap);
        }
        this.type = rows;
        this.series = new SeriesIds(rows);
        this.timeType = rows.startColumn().type();
        this.longGap = longGap.toDays() > 2 ? Long.MAX_VALUE : longGap.toNanos() / Times.nanosPerUnit(timeType);
        this.calendar = new SessionCalendar(rows.session(), timeType);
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
                long[] times = ((LongVector) batch.vector(type.startColumn().name())).values();
                for (int row = 0; row < batch.size(); row++) {
                    tallies.get(lookup.seriesOf(row)).add(times[row]);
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
        return new Coverage(
                days,
                expectedDates(
                        days.stream().map(Coverage.Day::date).collect(Collectors.toCollection(TreeSet::new)), asked));
    }

    private List<LocalDate> expectedDates(NavigableSet<LocalDate> present, KeySet asked) {
        if (present.isEmpty()) {
            return List.of();
        }
        LocalDate first = present.first().minusYears(MAX_EDGE_YEARS);
        LocalDate last = present.last().plusYears(MAX_EDGE_YEARS);
        List<LocalDate> span = (isAsked(first, asked) ? present.first() : first)
                .datesUntil((isAsked(last, asked) ? present.last() : last).plusDays(1))
                .filter(date -> present.contains(date) || isAsked(date, asked))
                .toList();
        List<LocalDate> weekends =
                span.stream().filter(CoverageCounter::isWeekend).toList();
        boolean tradesOnWeekends =
                2 * weekends.stream().filter(present::contains).count() > weekends.size();
        return span.stream()
                .filter(date -> tradesOnWeekends || !isWeekend(date) || present.contains(date))
                .toList();
    }

    private boolean isAsked(LocalDate date, KeySet times) {
        Key last = Key.of(calendar.lastTimeBefore(date.plusDays(1)));
        return times.covers(Key.of(calendar.lastTimeBefore(date)).successor(), last) != Verdict.NONE;
    }

    private static boolean isWeekend(LocalDate date) {
        return date.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0;
    }
}
