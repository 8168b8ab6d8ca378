package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.Hidden;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The rule of an {@link Scan#asOf as-of join}. The quote in force at a trade is the last one of its symbol, in replay
 * order, that is early enough. Immutable: each refinement returns a new one.
 */
public final class AsOf {
    static {
        Hidden.AS_OF_RULE.register(asOf -> asOf.rule);
    }

    private final AsOfRule rule;

    private AsOf(boolean strict, @Nullable Duration tolerance, boolean fills, boolean sequenced) {
        if (tolerance != null && tolerance.isNegative()) {
            throw new InvalidInputException("A tolerance cannot be negative: " + tolerance);
        }
        this.rule = new AsOfRule(strict, tolerance, fills, sequenced);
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
        return new AsOf(rule.strict(), age, rule.fills(), rule.sequenced());
    }

    /** For one-sided quotes: carries each column's last value over its nulls, however old that value is. */
    public AsOf fill() {
        return new AsOf(rule.strict(), rule.tolerance(), true, rule.sequenced());
    }

    /** For two tables from one feed: compares time and then sequence, where time alone would be compared. */
    public AsOf bySequence() {
        return new AsOf(rule.strict(), rule.tolerance(), rule.fills(), true);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof AsOf that && rule.equals(that.rule);
    }

    @Override
    public int hashCode() {
        return rule.hashCode();
    }

    @Override
    public String toString() {
        return rule.toString();
    }
}
