package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.Hidden;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The rule of an {@link TickSource#asOf as-of join}. The quote in force at a trade is the last one of its series, in replay
 * order, that is early enough. Immutable: each refinement returns a new one.
 */
public final class AsOf {
    static {
        Hidden.AS_OF_RULE.register(asOf -> asOf.rule);
    }

    private final AsOfRule rule;

    private AsOf(AsOfRule rule) {
        this.rule = rule;
    }

    /** The last quote at or before the trade. */
    public static AsOf inclusive() {
        return plain(false);
    }

    /** The last quote before the trade. */
    public static AsOf strictlyBefore() {
        return plain(true);
    }

    /**
     * Gives nulls where the quote, or a filled value, is older than this. Going forward, it bounds the wait for a quote.
     *
     * @throws InvalidInputException if the age is negative
     */
    public AsOf within(Duration age) {
        return new AsOf(new AsOfRule(
                rule.strict(),
                age,
                rule.fills(),
                rule.sequenced(),
                rule.offset(),
                rule.forward(),
                rule.against(),
                rule.series()));
    }

    /** For one-sided quotes: carries each column's last value over its nulls. */
    public AsOf fill() {
        return new AsOf(new AsOfRule(
                rule.strict(),
                rule.tolerance(),
                true,
                rule.sequenced(),
                rule.offset(),
                rule.forward(),
                rule.against(),
                rule.series()));
    }

    /** For two tables from one feed: compares time and then sequence, where time alone would be compared. */
    public AsOf bySequence() {
        return new AsOf(new AsOfRule(
                rule.strict(),
                rule.tolerance(),
                rule.fills(),
                true,
                rule.offset(),
                rule.forward(),
                rule.against(),
                rule.series()));
    }

    /** Takes the quote that is in force this long after the trade, as for a markout. A positive offset looks ahead. */
    public AsOf offset(Duration shift) {
        return new AsOf(new AsOfRule(
                rule.strict(),
                rule.tolerance(),
                rule.fills(),
                rule.sequenced(),
                shift,
                rule.forward(),
                rule.against(),
                rule.series()));
    }

    /** Takes the first quote at or after the trade; from {@link #strictlyBefore}, the first after it. This looks ahead. */
    public AsOf forward() {
        return new AsOf(new AsOfRule(
                rule.strict(),
                rule.tolerance(),
                rule.fills(),
                rule.sequenced(),
                rule.offset(),
                true,
                rule.against(),
                rule.series()));
    }

    /** Gives every trade the quote of this one symbol, such as an index. */
    public AsOf against(String symbol) {
        return new AsOf(new AsOfRule(
                rule.strict(),
                rule.tolerance(),
                rule.fills(),
                rule.sequenced(),
                rule.offset(),
                rule.forward(),
                symbol,
                rule.series()));
    }

    /** Takes only quotes that equal the trade in these columns too, such as {@code venue}. Nulls equal each other. */
    public AsOf by(String... columns) {
        List<String> series =
                Stream.concat(rule.series().stream(), Stream.of(columns)).toList();
        return new AsOf(new AsOfRule(
                rule.strict(),
                rule.tolerance(),
                rule.fills(),
                rule.sequenced(),
                rule.offset(),
                rule.forward(),
                rule.against(),
                series));
    }

    private static AsOf plain(boolean strict) {
        return new AsOf(new AsOfRule(strict, null, false, false, Duration.ZERO, false, null, List.of()));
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
