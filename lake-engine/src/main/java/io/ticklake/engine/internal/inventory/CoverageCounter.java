package io.ticklake.engine.internal.inventory;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.Coverage;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.replay.SymbolTable;
import io.ticklake.engine.internal.scan.SessionCalendar;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Verdict;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** Works out a {@link Coverage} from each symbol's times in order. */
public final class CoverageCounter {
    /** A range that reaches further than this beyond the ticks counts as open on that side. */
    private static final int MAX_EDGE_YEARS = 1;

    private final ColumnType timeType;
    private final long longGap;
    private final SessionCalendar calendar;
    private final SymbolTable symbols = new SymbolTable();
    private final List<Tally> tallies = new ArrayList<>();

    /** One symbol's finished dates, and the one being counted. */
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
    public CoverageCounter(SourceSpec table, Duration longGap) {
        if (longGap.isNegative()) {
            throw new InvalidInputException("A gap cannot be negative: " + longGap);
        }
        this.timeType = table.schema().column(table.timeColumn()).type();
        this.longGap = longGap.toDays() > 2 ? Long.MAX_VALUE : longGap.toNanos() / Times.nanosPerUnit(timeType);
        this.calendar = new SessionCalendar(table.session(), timeType);
    }

    /** Reads the feed to its end. Dates are expected to have ticks as far as the {@code asked} times reach. */
    public Coverage count(Feed feed, KeySet asked) {
        for (Batch batch = feed.next(); batch != null; batch = feed.next()) {
            BytesVector names = batch.bytes(feed.order().symbol());
            int[] ids = symbols.idsOf(names.pool());
            while (tallies.size() < symbols.size()) {
                tallies.add(new Tally(symbols.name(tallies.size())));
            }
            long[] times = batch.longs(feed.order().time()).values();
            for (int row = 0; row < batch.size(); row++) {
                tallies.get(ids[names.ids()[row]]).add(times[row]);
            }
        }
        tallies.forEach(Tally::endDay);
        tallies.sort(Comparator.comparing(tally -> Key.of(tally.symbol.getBytes(UTF_8))));
        List<Coverage.Day> days =
                tallies.stream().flatMap(tally -> tally.days.stream()).toList();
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
