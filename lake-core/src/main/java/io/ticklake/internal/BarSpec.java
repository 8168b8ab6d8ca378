package io.ticklake.internal;

import io.ticklake.Bars;
import io.ticklake.TradingCalendar;
import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Bars} asks for.
 *
 * @param measure what each bar has a fixed amount of
 * @param amount how much of it fills a bar; for {@link Measure#TIME}, in milliseconds
 * @param calendar when the market is open, or null for the whole of each of the input's sessions
 * @param hours the part of each session that counts, or null for all of it
 * @param priceColumns the price, or the bid and the ask, or none for the table's own
 * @param sizeColumn the size, or null for the default: beside a single price, the table's own if it has one
 * @param series columns that it adds to the series of its input
 */
public record BarSpec(
        Measure measure,
        double amount,
        @Nullable TradingCalendar calendar,
        Bars.@Nullable Hours hours,
        List<String> priceColumns,
        @Nullable String sizeColumn,
        List<String> series,
        List<BarAggregate> aggregates,
        boolean fillsGaps) {
    /** The length that stands for one session, however long a clock change makes that. */
    public static final Duration SESSION = Duration.ofDays(1);

    private static final int MAX_MONTHS = 1200;
    private static final Duration MAX_LENGTH = Duration.ofDays(31L * MAX_MONTHS);

    /** What a bar has a fixed amount of. */
    public enum Measure {
        /** The clock, up to a session; beyond that, whole weeks. */
        TIME,
        /** Months of the calendar. */
        MONTHS,
        /** The number of ticks. */
        TICKS,
        /** The sum of their sizes. */
        VOLUME,
        /** The sum of their prices, without sign, times their sizes. */
        VALUE;

        /** Whether a bar's edges are known before its ticks. */
        public boolean isTimed() {
            return this == TIME || this == MONTHS;
        }
    }

    public BarSpec {
        if (!(amount > 0) || Double.isInfinite(amount)) {
            throw new InvalidInputException(
                    "A bar needs a positive amount of " + EnumNames.spell(measure) + ", not " + amount);
        } else if (measure.isTimed() && amount > (measure == Measure.TIME ? MAX_LENGTH.toMillis() : MAX_MONTHS)) {
            throw new InvalidInputException("A bar lasts at most 100 years");
        } else if (measure == Measure.TIME
                && amount % (amount > SESSION.toMillis() ? 7 * SESSION.toMillis() : 1) != 0) {
            throw new InvalidInputException(
                    "A bar lasts whole milliseconds up to one day, or whole weeks or months; not "
                            + Durations.spell(Duration.ofNanos(Math.round(amount * 1e6))));
        } else if (fillsGaps && !measure.isTimed()) {
            throw new InvalidInputException(
                    "Bars by " + EnumNames.spell(measure) + " have no gaps to fill; only bars of time do");
        }
    }

    public BarSpec withCalendar(TradingCalendar value) {
        return new BarSpec(measure, amount, value, hours, priceColumns, sizeColumn, series, aggregates, fillsGaps);
    }

    public BarSpec withHours(Bars.Hours value) {
        return new BarSpec(measure, amount, calendar, value, priceColumns, sizeColumn, series, aggregates, fillsGaps);
    }

    public BarSpec withPrice(String... columns) {
        return new BarSpec(
                measure, amount, calendar, hours, List.of(columns), sizeColumn, series, aggregates, fillsGaps);
    }

    public BarSpec withSize(@Nullable String column) {
        return new BarSpec(measure, amount, calendar, hours, priceColumns, column, series, aggregates, fillsGaps);
    }

    public BarSpec withSeries(List<String> columns) {
        List<String> all = Stream.concat(series.stream(), columns.stream()).toList();
        return new BarSpec(measure, amount, calendar, hours, priceColumns, sizeColumn, all, aggregates, fillsGaps);
    }

    public BarSpec withAggregate(BarAggregate.Kind kind, String column) {
        return withAggregates(Stream.concat(aggregates.stream(), Stream.of(new BarAggregate(kind, column)))
                .toList());
    }

    public BarSpec withAggregates(List<BarAggregate> all) {
        return new BarSpec(measure, amount, calendar, hours, priceColumns, sizeColumn, series, all, fillsGaps);
    }

    public BarSpec withGapsFilled() {
        return new BarSpec(measure, amount, calendar, hours, priceColumns, sizeColumn, series, aggregates, true);
    }

    /** Unfilled bars of time with the same closes. Bars by ticks depend on their start, so they become a millisecond long. */
    public BarSpec timed() {
        return measure.isTimed()
                ? new BarSpec(measure, amount, calendar, hours, priceColumns, sizeColumn, series, aggregates, false)
                : new BarSpec(Measure.TIME, 1, calendar, hours, priceColumns, sizeColumn, series, aggregates, false);
    }

    /** Whether these are bars of time that are shorter than a session. */
    public boolean isIntraday() {
        return measure == Measure.TIME && amount < SESSION.toMillis();
    }

    /** Whether the ticks of some times may be left out. */
    public boolean hasClosures() {
        return calendar != null || hours != null;
    }

    /** Whether the price is the middle of a bid and an ask. */
    public boolean isMidpoint() {
        return priceColumns.size() == 2;
    }
}
