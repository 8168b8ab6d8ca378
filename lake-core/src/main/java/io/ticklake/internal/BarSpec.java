package io.ticklake.internal;

import io.ticklake.Bars;
import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Bars} asks for.
 *
 * @param measure what each bar has a fixed amount of
 * @param amount how much of it fills a bar; for {@link Measure#TIME}, in milliseconds
 * @param hours the part of each session that counts, or null for all of it
 * @param priceColumns the price, or the bid and the ask, or none for the table's own
 * @param sizeColumn the size, or null for the default: beside a single price, the table's own if it has one
 */
public record BarSpec(
        Measure measure,
        double amount,
        Bars.@Nullable Hours hours,
        List<String> priceColumns,
        @Nullable String sizeColumn) {
    /** The length that stands for one session, however long a clock change makes that. */
    public static final Duration SESSION = Duration.ofDays(1);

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

    public BarSpec {
        if (!(amount > 0) || Double.isInfinite(amount)) {
            throw new InvalidInputException(
                    "A bar needs a positive amount of " + EnumNames.spell(measure) + ", not " + amount);
        } else if (measure == Measure.TIME && (amount != Math.rint(amount) || amount > SESSION.toMillis())) {
            throw new InvalidInputException("A bar lasts whole milliseconds, up to one day; not " + amount + " ms");
        }
    }

    public BarSpec withHours(Bars.Hours value) {
        return new BarSpec(measure, amount, value, priceColumns, sizeColumn);
    }

    public BarSpec withPrice(String... columns) {
        return new BarSpec(measure, amount, hours, List.of(columns), sizeColumn);
    }

    public BarSpec withSize(String column) {
        return new BarSpec(measure, amount, hours, priceColumns, column);
    }

    /** Whether these are bars of one session each. */
    public boolean isDaily() {
        return measure == Measure.TIME && amount == SESSION.toMillis();
    }
}
