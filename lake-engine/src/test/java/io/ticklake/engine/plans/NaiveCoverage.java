package io.ticklake.engine.plans;

import io.ticklake.Coverage;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The model of {@code coverage}. */
final class NaiveCoverage {
    private NaiveCoverage() {}

    static List<Coverage.Day> days(Relation input, Duration longGap) {
        List<Coverage.Day> days = new ArrayList<>();
        input.grouped(input.seriesKey())
                .forEach((series, rows) -> rows.stream()
                        .map(row -> (Instant) row.get(input.start))
                        .sorted()
                        .collect(Collectors.groupingBy(input.session::dateOf, TreeMap::new, Collectors.toList()))
                        .forEach((date, times) -> days.add(day(Values.name(series), date, times, longGap))));
        return days;
    }

    /** Whether a bar starts before one of its series that ended sooner. */
    static boolean startsStepBack(Relation input) {
        return input.grouped(input.seriesKey()).values().stream()
                .anyMatch(rows -> !rows.equals(NaiveSteps.sorted(rows, List.of(input.start))));
    }

    private static Coverage.Day day(String series, LocalDate date, List<Instant> times, Duration longGap) {
        Duration longest = Duration.ZERO;
        Instant longestStart = times.get(0);
        long longGaps = 0;
        for (int i = 1; i < times.size(); i++) {
            Duration gap = Duration.between(times.get(i - 1), times.get(i));
            longGaps += gap.compareTo(longGap) > 0 ? 1 : 0;
            if (gap.compareTo(longest) > 0) {
                longest = gap;
                longestStart = times.get(i - 1);
            }
        }
        return new Coverage.Day(
                series, date, times.size(), times.get(0), times.get(times.size() - 1), longest, longestStart, longGaps);
    }
}
