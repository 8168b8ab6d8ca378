package io.ticklake.market;

import io.ticklake.TickSource;
import io.ticklake.TradingCalendar;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.EnumNames;
import io.ticklake.market.internal.check.CheckSpec;
import io.ticklake.market.internal.check.Checker;
import java.time.Duration;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rules that market data should meet. An immutable value. {@code docs/checking.md} defines the built-in ones.
 *
 * <pre>{@code
 * CheckReport report = Checks.builtIn().rule("sized", "size > 0").run(trades.scan());
 * report.failures().forEach(System.out::println);
 * }</pre>
 */
public final class Checks {
    /** How far back a series' last row may lie for its absence to count. After that it is taken to have ended. */
    public static final Duration LOOK_BACK = Duration.ofDays(7);

    private final Set<BuiltIn> builtIns;
    private final Map<String, String> conditions;
    private final @Nullable TradingCalendar calendar;
    private final Duration crossedAfter;
    private final @Nullable Duration staleAfter;
    private final @Nullable Double outlierPercent;

    /** A rule that runs wherever the rows have the columns for it. */
    public enum BuiltIn {
        /** The bid is above the ask. */
        CROSSED,
        /** A quote does not change for too long. */
        STALE,
        /** A price is far from those around it. */
        OUTLIER,
        /** A price is zero, negative, infinite or NaN. */
        NONPOSITIVE,
        /** A series has no row on a trading date. */
        MISSING;

        /** Its name in a report. */
        @Override
        public String toString() {
            return EnumNames.spell(this);
        }
    }

    private Checks(
            Set<BuiltIn> builtIns,
            Map<String, String> conditions,
            @Nullable TradingCalendar calendar,
            Duration crossedAfter,
            @Nullable Duration staleAfter,
            @Nullable Double outlierPercent) {
        this.builtIns = builtIns;
        this.conditions = conditions;
        this.calendar = calendar;
        this.crossedAfter = crossedAfter;
        this.staleAfter = staleAfter;
        this.outlierPercent = outlierPercent;
    }

    /** All the built-in rules. */
    public static Checks builtIn() {
        return new Checks(EnumSet.allOf(BuiltIn.class), Map.of(), null, Duration.ofSeconds(1), null, null);
    }

    /** Leaves out built-in rules. */
    public Checks without(BuiltIn... rules) {
        Set<BuiltIn> kept = EnumSet.copyOf(builtIns);
        List.of(rules).forEach(kept::remove);
        return new Checks(kept, conditions, calendar, crossedAfter, staleAfter, outlierPercent);
    }

    /**
     * Adds a rule that a row fails if the condition is false. Null passes, as in SQL's {@code CHECK}. A rule with the name of a
     * built-in one takes its place.
     *
     * @throws InvalidInputException if the name is blank, or was given to an earlier rule
     */
    public Checks rule(String name, String condition) {
        if (name.isBlank() || conditions.keySet().stream().anyMatch(name::equalsIgnoreCase)) {
            throw new InvalidInputException("Each rule needs a name of its own, which '" + name + "' is not");
        }
        Map<String, String> all = new LinkedHashMap<>(conditions);
        all.put(name, condition);
        Set<BuiltIn> kept = EnumSet.copyOf(builtIns);
        kept.removeIf(rule -> rule.toString().equalsIgnoreCase(name));
        return new Checks(kept, all, calendar, crossedAfter, staleAfter, outlierPercent);
    }

    /** Checks only the rows of a market's open hours, and goes by its trading dates. */
    public Checks calendar(TradingCalendar market) {
        return new Checks(builtIns, conditions, market, crossedAfter, staleAfter, outlierPercent);
    }

    /** How long one-sided quotes may stay slightly crossed. By default that is a second. */
    public Checks crossedAfter(Duration limit) {
        if (limit.isNegative()) {
            throw new InvalidInputException("The time for which a quote may be crossed cannot be negative: " + limit);
        }
        return new Checks(builtIns, conditions, calendar, limit, staleAfter, outlierPercent);
    }

    /** How long a quote may stay the same. By default that is an hour, or five minutes with a calendar. */
    public Checks staleAfter(Duration limit) {
        if (limit.isNegative() || limit.isZero()) {
            throw new InvalidInputException("A quote gets stale after some time, so not after " + limit);
        }
        return new Checks(builtIns, conditions, calendar, crossedAfter, limit, outlierPercent);
    }

    /** How far a price may lie from those around it. By default that is 10%, and 50% for the prices of bars. */
    public Checks outlierPercent(double limit) {
        if (!(limit > 0 && Double.isFinite(limit))) {
            throw new InvalidInputException("The limit for outliers is a percentage above 0, not " + limit);
        }
        return new Checks(builtIns, conditions, calendar, crossedAfter, staleAfter, limit);
    }

    /**
     * Reads the rows once, and counts the failures.
     *
     * @throws InvalidInputException if a rule is no condition on these columns, or if there is no rule to run
     */
    public CheckReport run(TickSource rows) {
        return new Checker(rows, spec()).run(null);
    }

    /**
     * As {@link #run(TickSource)}, for a range that continues a history. The earlier rows, usually those of the {@link #LOOK_BACK}
     * before the range, are not checked. They show which series to expect, and give the first bars others to compare with.
     *
     * @throws InvalidInputException also if the two have different columns
     */
    public CheckReport run(TickSource rows, TickSource earlier) {
        return new Checker(rows, spec()).run(earlier);
    }

    private CheckSpec spec() {
        return new CheckSpec(builtIns, conditions, calendar, crossedAfter, staleAfter, outlierPercent);
    }
}
