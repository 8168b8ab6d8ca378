package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.BarAggregate;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.BarSpec.Measure;
import io.ticklake.internal.Hidden;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How {@link TickSource#bars} sums ticks into bars, for each series on its own. Immutable: each refinement returns a new one.
 *
 * <p>The result has the columns {@code symbol, ts} (the start), {@code end, open, high, low, close, volume, vwap,
 * ticks}. A bar covers its start and not its end, and exists only if it has a tick. Ticks whose price is null, NaN or
 * infinite are left out. Further columns of the series follow {@code symbol}.
 * Without a size, {@code volume} and {@code vwap} are null.
 *
 * <p>Price and size are the table's {@link TableSpec#priceColumn(String) own} columns, or else {@code price} and {@code
 * size}. Rows whose {@link TableSpec#tradeFlagColumn(String) trade flag} is false are left out.
 *
 * <p>Bars, computed or {@link TableSpec#bars stored}, can be summed into longer bars of time, from its columns {@code open, high,
 * low, close} and, if it has them, {@code volume, vwap, ticks}. One of those three is null where a shorter bar lacks it.
 */
public final class Bars {
    static {
        Hidden.BAR_SPEC.register(bars -> bars.spec);
    }

    /**
     * Opening hours: from {@code open} up to, but not at, the next {@code close}. They must lie within one session.
     *
     * @param open the first moment that counts
     * @param close the first that does not
     * @param zone null for that of the bars' calendar, or else of the table's session
     */
    public record Hours(
            LocalTime open, LocalTime close, @Nullable ZoneId zone) {
        /** Refuses fractions of a second. */
        public Hours {
            if (!open.equals(open.withNano(0)) || !close.equals(close.withNano(0))) {
                throw new InvalidInputException("Opening hours are whole seconds, not " + open + "-" + close);
            }
        }

        /**
         * Reads {@code 09:30-16:00} or {@code 09:30-16:00@America/New_York}.
         *
         * @throws InvalidInputException if the text is neither
         */
        public static Hours parse(String text) {
            String[] parts = text.split("@", 2);
            String[] ends = parts[0].strip().split("\\s*-\\s*", -1);
            DateTimeFormatter clock = DateTimeFormatter.ofPattern("H:mm[:ss]", Locale.ROOT);
            try {
                if (ends.length == 2) {
                    return new Hours(
                            LocalTime.parse(ends[0], clock),
                            LocalTime.parse(ends[1], clock),
                            parts.length == 1 ? null : ZoneId.of(parts[1].strip()));
                }
                throw new DateTimeException("not two times");
            } catch (DateTimeException e) {
                throw new InvalidInputException(
                        "'" + text
                                + "' are not opening hours; write them as 09:30-16:00 or 09:30-16:00@America/New_York",
                        e);
            }
        }
    }

    private final BarSpec spec;

    private Bars(BarSpec spec) {
        this.spec = spec;
    }

    /**
     * Bars of equal time, counted from the start of each session or of its opening hours, whose end cuts the last one
     * short. One day means one bar for each session, however long a clock change makes it.
     *
     * @throws InvalidInputException unless the length is whole milliseconds from one to a day, or whole weeks
     */
    public static Bars every(Duration length) {
        return of(Measure.TIME, length.getSeconds() * 1e3 + length.getNano() / 1e6);
    }

    /**
     * Bars of one day, or of whole weeks or months, by trading date. Weeks start on Monday. Several are counted from 5
     * January 1970, and months from that January, so three months are a quarter.
     *
     * @throws InvalidInputException if the period is none of these
     */
    public static Bars every(Period length) {
        if (length.toTotalMonths() == 0) {
            return every(Duration.ofDays(length.get(ChronoUnit.DAYS)));
        } else if (length.get(ChronoUnit.DAYS) != 0) {
            throw new InvalidInputException("A bar lasts whole weeks or whole months, not " + length);
        }
        return of(Measure.MONTHS, (double) length.toTotalMonths());
    }

    /** One bar for each session. */
    public static Bars daily() {
        return every(BarSpec.SESSION);
    }

    /** One bar for each week, from Monday's session to Sunday's. */
    public static Bars weekly() {
        return every(Period.ofWeeks(1));
    }

    /** One bar for each month. */
    public static Bars monthly() {
        return every(Period.ofMonths(1));
    }

    /** Bars of this many ticks. Like those by volume and value, they run across sessions and end just after their last tick. */
    public static Bars ofTicks(long count) {
        return of(Measure.TICKS, (double) count);
    }

    /** Bars that close with the tick that brings their size to this much. No tick is split. */
    public static Bars ofVolume(double size) {
        return of(Measure.VOLUME, size);
    }

    /** Bars that close with the tick that brings their sum of price times size, without its sign, to this much. */
    public static Bars ofValue(double value) {
        return of(Measure.VALUE, value);
    }

    /**
     * Follows a market's trading dates in place of the table's sessions, and leaves out the ticks while it is closed. Bars
     * within a day start anew at each open. Days, weeks and months run from their first open to their last close. Reading
     * fails at a date that the calendar does not know.
     */
    public Bars calendar(TradingCalendar value) {
        return new Bars(spec.withCalendar(value));
    }

    /** Leaves out the ticks outside these hours. With a {@link #calendar}, a tick must lie within both. */
    public Bars hours(Hours value) {
        return new Bars(spec.withHours(value));
    }

    /** Leaves out the ticks outside the hours that {@link Hours#parse} reads from this text. */
    public Bars hours(String text) {
        return hours(Hours.parse(text));
    }

    /** Takes the price from this column or expression, in place of the table's own. */
    public Bars price(String column) {
        return new Bars(spec.withPrice(column));
    }

    /**
     * Takes as price the middle of the latest bid and the latest ask, which one-sided quotes give on different rows. There
     * is none while the pair is crossed, or while a side has a size of 0 or a placeholder for its price.
     */
    public Bars midpoint(String bid, String ask) {
        return new Bars(spec.withPrice(bid, ask));
    }

    /** Takes the size from this column or expression, such as {@code abs(size)}. Null and NaN count as 0. */
    public Bars size(String column) {
        return new Bars(spec.withSize(column));
    }

    /** Makes bars for each value of these columns too, as {@link TickSource#by} does. */
    public Bars by(String... columns) {
        return new Bars(spec.withSeries(List.of(columns)));
    }

    /**
     * Gives each series every bar from its first on. One without ticks stands at the last close, with a volume of 0.
     * With a {@link #calendar} there are none while the market is closed.
     *
     * @throws InvalidInputException unless the bars are of time
     */
    public Bars fillGaps() {
        return new Bars(spec.withGapsFilled());
    }

    /** Adds {@code first_<column>}: the first value among the bar's ticks that is not null. */
    public Bars first(String column) {
        return new Bars(spec.withAggregate(BarAggregate.Kind.FIRST, column));
    }

    /** Adds {@code last_<column>}: the last value among the bar's ticks that is not null. */
    public Bars last(String column) {
        return new Bars(spec.withAggregate(BarAggregate.Kind.LAST, column));
    }

    /** Adds {@code min_<column>}: the least number or time. */
    public Bars min(String column) {
        return new Bars(spec.withAggregate(BarAggregate.Kind.MIN, column));
    }

    /** Adds {@code max_<column>}: the greatest number or time. */
    public Bars max(String column) {
        return new Bars(spec.withAggregate(BarAggregate.Kind.MAX, column));
    }

    /** Adds {@code sum_<column>}: an int64 for integers, and a double for other numbers. */
    public Bars sum(String column) {
        return new Bars(spec.withAggregate(BarAggregate.Kind.SUM, column));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bars that && spec.equals(that.spec);
    }

    @Override
    public int hashCode() {
        return spec.hashCode();
    }

    @Override
    public String toString() {
        return spec.toString();
    }

    private static Bars of(Measure measure, double amount) {
        return new Bars(new BarSpec(measure, amount, null, null, List.of(), null, List.of(), List.of(), false));
    }
}
