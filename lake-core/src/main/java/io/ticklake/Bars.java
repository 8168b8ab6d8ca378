package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.EnumNames;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How {@link Scan#bars} sums ticks into bars, for each symbol on its own. Immutable: each refinement returns a new one.
 *
 * <p>The result has the columns {@code symbol, ts} (the start), {@code end, open, high, low, close, volume, vwap,
 * ticks}. A bar covers its start and not its end, and exists only if it has a tick. Ticks without a price are left out.
 * Without a size, {@code volume} and {@code vwap} are null.
 */
public final class Bars {
    private static final Duration SESSION = Duration.ofDays(1);

    /** What a bar has a fixed amount of. */
    public enum Measure {
        /** The clock. */
        TIME,
        /** The number of ticks. */
        TICKS,
        /** The sum of their sizes. */
        VOLUME,
        /** The sum of their prices times their sizes. */
        VALUE
    }

    /**
     * Opening hours: from {@code open} up to, but not at, the next {@code close}. They must lie within one session.
     *
     * @param open the first moment that counts
     * @param close the first that does not
     * @param zone null for that of the table's session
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

    private final Measure measure;
    private final double amount;
    private final @Nullable Hours hours;
    private final List<String> priceColumns;
    private final @Nullable String sizeColumn;

    private Bars(
            Measure measure,
            double amount,
            @Nullable Hours hours,
            List<String> priceColumns,
            @Nullable String sizeColumn) {
        if (!(amount > 0) || Double.isInfinite(amount)) {
            throw new InvalidInputException(
                    "A bar needs a positive amount of " + EnumNames.spell(measure) + ", not " + amount);
        } else if (measure == Measure.TIME && (amount != Math.rint(amount) || amount > SESSION.toMillis())) {
            throw new InvalidInputException("A bar lasts whole milliseconds, up to one day; not " + amount + " ms");
        }
        this.measure = measure;
        this.amount = amount;
        this.hours = hours;
        this.priceColumns = priceColumns;
        this.sizeColumn = sizeColumn;
    }

    /**
     * Bars of equal time, counted from the start of each session or of its opening hours, whose end cuts the last one
     * short. One day means one bar for each session, however long a clock change makes it.
     *
     * @throws InvalidInputException unless the length is whole milliseconds, from one to a day
     */
    public static Bars every(Duration length) {
        return of(Measure.TIME, length.getSeconds() * 1e3 + length.getNano() / 1e6);
    }

    /** One bar for each session. */
    public static Bars daily() {
        return every(SESSION);
    }

    /** Bars of this many ticks. Like those by volume and value, they run across sessions and end just after their last tick. */
    public static Bars ofTicks(long count) {
        return of(Measure.TICKS, (double) count);
    }

    /** Bars that close with the tick that brings their size to this much. No tick is split. */
    public static Bars ofVolume(double size) {
        return of(Measure.VOLUME, size);
    }

    /** Bars that close with the tick that brings their sum of price times size to this much. */
    public static Bars ofValue(double value) {
        return of(Measure.VALUE, value);
    }

    /** Leaves out the ticks outside these hours. */
    public Bars hours(Hours value) {
        return new Bars(measure, amount, value, priceColumns, sizeColumn);
    }

    /** Leaves out the ticks outside the hours that {@link Hours#parse} reads from this text. */
    public Bars hours(String text) {
        return hours(Hours.parse(text));
    }

    /** Takes the price from this column, in place of {@code price}. */
    public Bars price(String column) {
        return new Bars(measure, amount, hours, List.of(column), sizeColumn);
    }

    /** Takes as price the middle of the latest bid and the latest ask, which one-sided quotes give on different rows. */
    public Bars midpoint(String bid, String ask) {
        return new Bars(measure, amount, hours, List.of(bid, ask), sizeColumn);
    }

    /** Takes the size from this column. A null counts as 0. */
    public Bars size(String column) {
        return new Bars(measure, amount, hours, priceColumns, column);
    }

    /** Whether these are bars of one session each. */
    public boolean isDaily() {
        return measure == Measure.TIME && amount == SESSION.toMillis();
    }

    /** What each bar has a fixed amount of. */
    public Measure measure() {
        return measure;
    }

    /** How much of the measure fills a bar; for {@link Measure#TIME}, in milliseconds. */
    public double amount() {
        return amount;
    }

    /** The part of each session that counts, or null for all of it. */
    public @Nullable Hours hours() {
        return hours;
    }

    /** The price, or the bid and the ask. */
    public List<String> priceColumns() {
        return priceColumns;
    }

    /** The size, or null for the default: beside a single price, the column {@code size} if there is one. */
    public @Nullable String sizeColumn() {
        return sizeColumn;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Bars that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "Bars" + parts();
    }

    private List<@Nullable Object> parts() {
        return Arrays.asList(measure, amount, hours, priceColumns, sizeColumn);
    }

    private static Bars of(Measure measure, double amount) {
        return new Bars(measure, amount, null, List.of("price"), null);
    }
}
