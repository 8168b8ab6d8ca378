package io.ticklake.engine.plans;

import io.ticklake.Bars;
import java.time.Duration;
import java.time.Period;
import java.util.List;

/**
 * The parts of a {@link Bars}, for the model to read.
 *
 * @param amount how many of the measure make a bar
 * @param hours null for the whole session
 * @param price null for the default or the midpoint
 * @param size null for the default
 */
record BarRule(
        Measure measure,
        long amount,
        Bars.Hours hours,
        boolean midpoint,
        Formula price,
        Formula size,
        List<String> by,
        List<Aggregate> aggregates,
        boolean fillGaps) {
    enum Measure {
        NANOS,
        DAYS,
        WEEKS,
        MONTHS,
        TICKS,
        VOLUME,
        VALUE;

        boolean isTime() {
            return compareTo(TICKS) < 0;
        }
    }

    /** A further column, where the function is first, last, min, max or sum. */
    record Aggregate(String function, String column) {
        String name() {
            return column.startsWith(function + "_") ? column : function + "_" + column;
        }

        Bars addTo(Bars bars) {
            return switch (function) {
                case "first" -> bars.first(column);
                case "last" -> bars.last(column);
                case "min" -> bars.min(column);
                case "max" -> bars.max(column);
                default -> bars.sum(column);
            };
        }
    }

    Bars toBars() {
        Bars bars = switch (measure) {
            case NANOS -> Bars.every(Duration.ofNanos(amount));
            case DAYS -> Bars.daily();
            case WEEKS -> Bars.every(Period.ofWeeks((int) amount));
            case MONTHS -> Bars.every(Period.ofMonths((int) amount));
            case TICKS -> Bars.ofTicks(amount);
            case VOLUME -> Bars.ofVolume((double) amount);
            case VALUE -> Bars.ofValue((double) amount);
        };
        bars = hours == null ? bars : bars.hours(hours);
        bars = midpoint ? bars.midpoint("bid", "ask") : bars;
        bars = price == null ? bars : bars.price(price.text());
        bars = size == null ? bars : bars.size(size.text());
        bars = fillGaps ? bars.fillGaps() : bars;
        for (Aggregate aggregate : aggregates) {
            bars = aggregate.addTo(bars);
        }
        return bars.by(by.toArray(String[]::new));
    }
}
