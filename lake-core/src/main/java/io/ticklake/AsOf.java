package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Which quote is in force at a trade: the last one of its symbol, in replay order, that is early enough.
 *
 * @param strict whether a quote of the trade's own time is too late
 * @param tolerance how old the quote may be, or null for any age
 * @param fills whether each column shows its own last value that is not null
 * @param sequenced whether, at equal times, the two tables' sequence numbers say which came first
 */
public record AsOf(boolean strict, @Nullable Duration tolerance, boolean fills, boolean sequenced) {
    public AsOf {
        if (tolerance != null && tolerance.isNegative()) {
            throw new InvalidInputException("A tolerance cannot be negative: " + tolerance);
        }
    }

    /** The last quote at or before the trade. */
    public static AsOf inclusive() {
        return new AsOf(false, null, false, false);
    }

    /** The last quote before the trade. */
    public static AsOf strictlyBefore() {
        return new AsOf(true, null, false, false);
    }

    /** Gives nulls where the last quote is older than this. */
    public AsOf within(Duration age) {
        return new AsOf(strict, age, fills, sequenced);
    }

    /** For one-sided quotes: carries each column's last value over its nulls, however old that value is. */
    public AsOf fill() {
        return new AsOf(strict, tolerance, true, sequenced);
    }

    /** For two tables from one feed: compares time and then sequence, where time alone would be compared. */
    public AsOf bySequence() {
        return new AsOf(strict, tolerance, fills, true);
    }
}
