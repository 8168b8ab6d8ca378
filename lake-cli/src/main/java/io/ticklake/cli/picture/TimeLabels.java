package io.ticklake.cli.picture;

import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.TextAnchor;

/**
 * Labels an axis that has a slot for each bar or date, and so none for closed hours. It takes the smallest round unit of time
 * whose labels fit, and marks the first slot of each. Where a larger unit starts too, the label names that.
 */
final class TimeLabels {
    /** The least distance between two labels, in points. */
    private static final int SPACING = 54;

    /** 1970 began on a Thursday. */
    private static final int DAYS_FROM_MONDAY = 3;

    private static final Unit YEAR = years(1);
    private static final Unit DAY = new Unit("d MMM", TimeLabels::dayOf);
    private static final Unit WEEK = new Unit("d MMM", time -> Math.floorDiv(dayOf(time) + DAYS_FROM_MONDAY, 7));
    private static final List<Unit> OF_DATES =
            List.of(DAY, WEEK, months(1), months(3), months(6), YEAR, years(2), years(5), years(10), years(50));

    /** A length of time. {@code index} numbers the spans of that length. */
    private record Unit(String pattern, ToLongFunction<LocalDateTime> index) {
        boolean startsAt(int slot, List<LocalDateTime> slots) {
            LocalDateTime time = slots.get(slot);
            return index.applyAsLong(time) != index.applyAsLong(slot == 0 ? time.minusNanos(1) : slots.get(slot - 1));
        }

        int[] starts(List<LocalDateTime> slots) {
            return IntStream.range(0, slots.size())
                    .filter(slot -> startsAt(slot, slots))
                    .toArray();
        }

        String spell(LocalDateTime time) {
            return DateTimeFormatter.ofPattern(pattern, Locale.US).format(time);
        }
    }

    private TimeLabels() {}

    /** The slots are in order, and on the clock that is to be shown. The axis may have further, empty ones. */
    static List<NumberTick> of(List<LocalDateTime> slots, int axisSlots, boolean areDates) {
        double leastGap = (double) SPACING * axisSlots / Picture.PLOT_WIDTH;
        Unit unit = Stream.concat(areDates ? Stream.empty() : clockUnits(slots), OF_DATES.stream())
                .filter(each -> each.starts(slots).length * Math.ceil(leastGap) <= axisSlots)
                .findFirst()
                .orElse(YEAR);
        Unit larger = OF_DATES.contains(unit) ? YEAR : DAY;
        NavigableMap<Integer, String> labels = new TreeMap<>();
        // Those of the larger unit get their room first.
        for (Unit each : List.of(larger, unit)) {
            for (int slot : unit.starts(slots)) {
                if (each.startsAt(slot, slots) && hasRoom(slot, leastGap, labels)) {
                    labels.put(slot, each.spell(slots.get(slot)));
                }
            }
        }
        if (hasRoom(0, leastGap, labels)) {
            boolean namesDays = larger.equals(DAY) && DAY.starts(slots).length > 0;
            labels.put(0, (namesDays ? DAY : unit).spell(slots.get(0)));
        }
        return labels.entrySet().stream()
                .map(label ->
                        new NumberTick(label.getKey(), label.getValue(), TextAnchor.TOP_CENTER, TextAnchor.CENTER, 0))
                .toList();
    }

    /** Without those that are finer than the slots, whose labels would only add zeros. */
    private static Stream<Unit> clockUnits(List<LocalDateTime> slots) {
        List<Unit> units = new ArrayList<>();
        boolean isBrief = slots.get(0).plusSeconds(10).isAfter(slots.get(slots.size() - 1));
        if (isBrief && !areWhole(ChronoUnit.SECONDS, slots)) {
            IntStream.of(1, 10, 100, 500).forEach(millis -> units.add(clock("mm:ss.SSS", millis)));
        }
        if (!areWhole(ChronoUnit.MINUTES, slots)) {
            IntStream.of(1, 2, 5, 10, 15, 30).forEach(seconds -> units.add(clock("HH:mm:ss", 1000 * seconds)));
        }
        IntStream.of(1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720)
                .forEach(minutes -> units.add(clock("HH:mm", 60_000 * minutes)));
        return units.stream();
    }

    private static boolean areWhole(ChronoUnit unit, List<LocalDateTime> slots) {
        return slots.stream().allMatch(time -> time.truncatedTo(unit).equals(time));
    }

    private static boolean hasRoom(int slot, double leastGap, NavigableMap<Integer, String> labels) {
        return Stream.of(labels.floorKey(slot), labels.ceilingKey(slot))
                .noneMatch(other -> other != null && Math.abs(other - slot) < leastGap);
    }

    private static Unit clock(String pattern, int millis) {
        return new Unit(
                pattern, time -> Math.floorDiv(time.toInstant(ZoneOffset.UTC).toEpochMilli(), millis));
    }

    private static Unit months(int count) {
        return new Unit("MMM", time -> (time.getYear() * 12L + time.getMonthValue() - 1) / count);
    }

    private static Unit years(int count) {
        return new Unit("uuuu", time -> time.getYear() / count);
    }

    private static long dayOf(LocalDateTime time) {
        return time.toLocalDate().toEpochDay();
    }
}
