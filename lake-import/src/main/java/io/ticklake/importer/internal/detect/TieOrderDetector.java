package io.ticklake.importer.internal.detect;

import io.ticklake.importer.internal.mapping.RowTimes;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.LineOrder;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** In a file that runs from new to old, a column that numbers the ticks shows which way those of one time run. */
final class TieOrderDetector {
    private static final int ROWS = 2000;
    private static final Pattern SERIAL = Pattern.compile("\\D{0,8}(\\d{1,18})");

    /** A row, and the row of the same symbol before it. */
    private record Step(int from, int to) {}

    private TieOrderDetector() {}

    static Optional<LineOrder> shownBy(FieldRoles roles, OtherColumns others) {
        Sample sample = roles.sample;
        IntFunction<String> symbols = sample.symbolsOf(roles.symbol);
        // Most files are ruled out by their first rows, which spares reading the times of the rest.
        SampleTimes first = SampleTimes.ofFirstRows(sample, roles.time);
        long[] present = first.present().toArray();
        if (IntStream.range(1, present.length).noneMatch(row -> present[row] < present[row - 1])
                || stepsByDirection(first.nanos, symbols).containsKey(1)) {
            return Optional.empty();
        }
        Map<Integer, List<Step>> byDirection = stepsByDirection(new SampleTimes(sample, roles.time).nanos, symbols);
        List<Step> back = byDirection.get(-1);
        List<Step> ties = byDirection.get(0);
        if (back == null || ties == null || byDirection.containsKey(1)) {
            return Optional.empty();
        }
        Set<LineOrder> shown = EnumSet.noneOf(LineOrder.class);
        for (OtherColumns.FileColumn other : others.all) {
            Cells serials = sample.rows.text(other.field());
            if (!Names.isAmount(other.name()) && !Names.isDetail(other.name()) && allGo(-1, back, serials)) {
                if (allGo(-1, ties, serials)) {
                    shown.add(LineOrder.NEWEST_FIRST);
                } else if (allGo(1, ties, serials)) {
                    shown.add(LineOrder.OLDEST_FIRST);
                }
            }
        }
        return shown.size() == 1 ? shown.stream().findFirst() : Optional.empty();
    }

    /** The steps back in time under -1, those between ties under 0, and those forward under 1. */
    private static Map<Integer, List<Step>> stepsByDirection(long[] times, IntFunction<String> symbols) {
        Map<String, Integer> lastRows = new HashMap<>();
        Map<Integer, List<Step>> byDirection = new HashMap<>();
        for (int row = 0; row < Math.min(ROWS, times.length); row++) {
            Integer before = times[row] == RowTimes.ABSENT ? null : lastRows.put(symbols.apply(row), row);
            if (before != null) {
                byDirection
                        .computeIfAbsent(Long.compare(times[row], times[before]), any -> new ArrayList<>())
                        .add(new Step(before, row));
            }
        }
        return byDirection;
    }

    /** Whether a column is whole numbers, perhaps after a prefix, that rise at each step or fall at each. */
    private static boolean allGo(int direction, List<Step> steps, Cells serials) {
        return steps.stream().allMatch(step -> {
            long from = serialAt(serials, step.from);
            long to = serialAt(serials, step.to);
            return from >= 0 && to >= 0 && Long.compare(to, from) == direction;
        });
    }

    private static long serialAt(Cells serials, int row) {
        serials.moveTo(row);
        Matcher serial = SERIAL.matcher(serials.toString());
        return serial.matches() ? Long.parseLong(serial.group(1)) : -1;
    }
}
