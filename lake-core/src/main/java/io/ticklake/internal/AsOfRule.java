package io.ticklake.internal;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What an {@link io.ticklake.AsOf} asks for. A quote is looked up at the trade's time plus the offset.
 *
 * @param strict whether a quote of exactly that time is left out
 * @param tolerance how far from that time the quote may be, or null for any distance
 * @param fills whether each column carries its last value over its nulls
 * @param sequenced whether sequence numbers decide between equal times
 * @param forward whether it takes the first quote from then on, and not the last up to then
 * @param against the one symbol whose quotes serve for every trade, or null for the trade's own
 * @param series further columns in which a quote must equal its trade
 */
public record AsOfRule(
        boolean strict,
        @Nullable Duration tolerance,
        boolean fills,
        boolean sequenced,
        Duration offset,
        boolean forward,
        @Nullable String against,
        List<String> series) {
    /** Well within the 292 years that a long of nanoseconds holds. */
    private static final Duration MAX_SPAN = Duration.ofDays(100_000);

    public AsOfRule {
        if (tolerance != null && tolerance.isNegative()) {
            throw new InvalidInputException("A tolerance cannot be negative: " + tolerance);
        } else if (offset.compareTo(MAX_SPAN) > 0 || offset.compareTo(MAX_SPAN.negated()) < 0) {
            throw new InvalidInputException("An offset is at most 100,000 days, not " + offset);
        } else if (forward && fills) {
            throw new InvalidInputException(
                    "A forward join takes one quote and cannot fill it; compute fill(column) in the quotes");
        } else if (sequenced && !offset.isZero()) {
            throw new InvalidInputException("Sequence numbers say nothing across an offset; leave out one of the two");
        }
        tolerance = tolerance != null && tolerance.compareTo(MAX_SPAN) > 0 ? null : tolerance;
    }

    /** For a plan's description, with the columns beside the symbol that the join goes by. */
    public String describe(List<String> keys) {
        return (forward ? "the first quote " : "the last quote ")
                + (strict ? "" : "at or ")
                + (forward ? "after" : "before")
                + (offset.isZero() ? "" : ", offset " + Durations.spell(offset))
                + (tolerance == null ? "" : ", within " + Durations.spell(tolerance))
                + (against == null ? "" : ", of " + against)
                + (keys.isEmpty() ? "" : ", by " + String.join(" and ", keys))
                + (sequenced ? ", by sequence" : "")
                + (fills ? ", filled" : "");
    }

    /** Whether a trade can get a quote that comes after it. */
    public boolean looksAhead() {
        return offset.plus(forward ? requireNonNullElse(tolerance, MAX_SPAN.multipliedBy(2)) : Duration.ZERO)
                        .compareTo(Duration.ZERO)
                > 0;
    }
}
