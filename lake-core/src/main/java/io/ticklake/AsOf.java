package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The rule of an {@link Scan#asOf as-of join}. The quote in force at a trade is the last one of its symbol, in replay
 * order, that is early enough. Immutable: each refinement returns a new one.
 */
public final class AsOf {
    private final boolean strict;
    private final @Nullable Duration tolerance;
    private final boolean fills;
    private final boolean sequenced;

    private AsOf(boolean strict, @Nullable Duration tolerance, boolean fills, boolean sequenced) {
        if (tolerance != null && tolerance.isNegative()) {
            throw new InvalidInputException("A tolerance cannot be negative: " + tolerance);
        }
        this.strict = strict;
        this.tolerance = tolerance;
        this.fills = fills;
        this.sequenced = sequenced;
    }

    /** The last quote at or before the trade. */
    public static AsOf inclusive() {
        return new AsOf(false, null, false, false);
    }

    /** The last quote before the trade. */
    public static AsOf strictlyBefore() {
        return new AsOf(true, null, false, false);
    }

    /**
     * Gives nulls where the last quote is older than this.
     *
     * @throws InvalidInputException if the age is negative
     */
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

    /** Whether a quote of the trade's own time is too late. */
    public boolean strict() {
        return strict;
    }

    /** How old the quote may be, or null for any age. */
    public @Nullable Duration tolerance() {
        return tolerance;
    }

    /** Whether {@link #fill()} was asked for. */
    public boolean fills() {
        return fills;
    }

    /** Whether {@link #bySequence()} was asked for. */
    public boolean sequenced() {
        return sequenced;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AsOf that && parts().equals(that.parts());
    }

    @Override
    public int hashCode() {
        return parts().hashCode();
    }

    @Override
    public String toString() {
        return "AsOf" + parts();
    }

    private List<@Nullable Object> parts() {
        return Arrays.asList(strict, tolerance, fills, sequenced);
    }
}
