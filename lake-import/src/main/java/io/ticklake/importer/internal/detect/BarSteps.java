package io.ticklake.importer.internal.detect;

import static java.util.Objects.requireNonNull;

import io.ticklake.importer.internal.mapping.RowTimes;
import io.ticklake.importer.internal.value.BarLength;
import io.ticklake.importer.internal.value.TimeText;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The distances between each symbol's neighbouring times in a sample, whatever the order of its rows. */
final class BarSteps {
    private static final long DAY = TimeText.NANOS_PER_DAY;
    private static final long HOUR = DAY / 24;

    /** Ascending. */
    private final long[] steps;

    BarSteps(SampleTimes times, IntFunction<String> symbols) {
        Map<String, NavigableSet<Long>> bySymbol = new HashMap<>();
        for (int row = 0; row < times.nanos.length; row++) {
            if (times.nanos[row] != RowTimes.ABSENT) {
                bySymbol.computeIfAbsent(symbols.apply(row), any -> new TreeSet<>())
                        .add(times.nanos[row]);
            }
        }
        this.steps = bySymbol.values().stream()
                .flatMapToLong(own -> own.tailSet(own.first(), false).stream()
                        .mapToLong(later -> later - requireNonNull(own.lower(later))))
                .filter(step -> step > 0)
                .sorted()
                .toArray();
    }

    boolean isEmpty() {
        return steps.length == 0;
    }

    /** The length of bars that lie so far apart, if the steps show one. */
    Optional<BarLength> length() {
        if (isEmpty()) {
            return Optional.empty();
        }
        return steps[0] >= DAY - HOUR ? onCalendar() : withinDay();
    }

    /** By the median step, since holidays move dates, and the first or last period may be short. One long step may be a gap. */
    private Optional<BarLength> onCalendar() {
        long days = (steps[steps.length / 2] + HOUR) / DAY;
        if (days <= 4) {
            return Optional.of(new BarLength(1, ChronoUnit.DAYS));
        } else if (steps.length == 1) {
            return Optional.empty();
        } else if (days <= 8) {
            return Optional.of(new BarLength(1, ChronoUnit.WEEKS));
        }
        return IntStream.of(1, 3, 12)
                .filter(months -> Math.abs(days - months * 30.4) <= 4)
                .mapToObj(months -> new BarLength(months, ChronoUnit.MONTHS))
                .findFirst();
    }

    /** The least step, if it is also the commonest and divides a day. */
    private Optional<BarLength> withinDay() {
        long least = steps[0];
        Map<Long, Long> counts =
                Arrays.stream(steps).boxed().collect(Collectors.groupingBy(step -> step, Collectors.counting()));
        long ofLeast = requireNonNull(counts.get(least));
        boolean regular = ofLeast * 2 > steps.length
                || (ofLeast == Collections.max(counts.values())
                        && Arrays.stream(steps).allMatch(step -> step % least == 0));
        return Stream.of(ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS, ChronoUnit.MILLIS)
                .filter(unit -> regular
                        && DAY % least == 0
                        && least % unit.getDuration().toNanos() == 0)
                .findFirst()
                .map(unit -> new BarLength((int) (least / unit.getDuration().toNanos()), unit));
    }
}
