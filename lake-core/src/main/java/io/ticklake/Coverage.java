package io.ticklake;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What a source holds, by series and trading date.
 *
 * @param days by series, then date
 * @param dates the dates of the scan's range on which ticks are expected. An open end of the range reaches as far as the
 *     ticks. With a calendar they are its trading dates. Without one they are those that have ticks, and all weekdays;
 *     weekends count too if most of them have ticks.
 */
public record Coverage(List<Day> days, List<LocalDate> dates) {
    /**
     * One series' ticks of one date.
     *
     * @param symbol the symbol, and after it any further values of the series, as in {@code BAGO/IEX}
     * @param longestGap the longest time between two of them, without any in which a calendar is closed
     * @param longestGapStart the time of the tick before that gap
     * @param longGaps how many gaps are longer than was asked
     */
    public record Day(
            String symbol,
            LocalDate date,
            long rows,
            Instant first,
            Instant last,
            Duration longestGap,
            Instant longestGapStart,
            long longGaps) {}

    /** The expected dates on which a symbol has no tick, for each symbol that lacks some. */
    public Map<String, List<LocalDate>> missingDates() {
        Map<String, List<LocalDate>> missing = new LinkedHashMap<>();
        days.stream()
                .collect(Collectors.groupingBy(
                        Day::symbol, LinkedHashMap::new, Collectors.mapping(Day::date, Collectors.toSet())))
                .forEach((symbol, present) -> missing.put(
                        symbol,
                        dates.stream().filter(date -> !present.contains(date)).toList()));
        missing.values().removeIf(List::isEmpty);
        return missing;
    }
}
