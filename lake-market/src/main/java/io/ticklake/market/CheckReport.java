package io.ticklake.market;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What {@link Checks} found.
 *
 * @param rows how many were checked
 * @param rules the name of each rule that ran, and what fails it, in words
 * @param failures by series, then date, then in the order of the rules
 */
public record CheckReport(long rows, Map<String, String> rules, List<Failure> failures) {
    /**
     * The failures of one rule for one series and trading date.
     *
     * @param series the symbol, and any further values of the series. All are null for a date without rows on which no series
     *     was known yet.
     * @param first the time of the first failure; null for a missing day
     */
    public record Failure(
            List<@Nullable Object> series,
            LocalDate date,
            String rule,
            long count,
            @Nullable Instant first) {}

    /** Whether nothing failed. */
    public boolean passed() {
        return failures.isEmpty();
    }

    /** How often the rule of this name failed, over all series and dates. */
    public long count(String rule) {
        return failures.stream()
                .filter(failure -> failure.rule.equals(rule))
                .mapToLong(Failure::count)
                .sum();
    }
}
