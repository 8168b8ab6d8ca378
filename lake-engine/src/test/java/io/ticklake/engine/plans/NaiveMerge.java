package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The model of {@code Replay.asRows}. */
final class NaiveMerge {
    private NaiveMerge() {}

    private record Placed(long time, boolean tick, long sequence, Row row) {}

    static Relation merge(List<Relation> sources, boolean bySequence) {
        Refused.unless(!bySequence || sources.stream().allMatch(source -> source.sequenced), "no sequence");
        return sources.get(0).but(merged -> {
            boolean nanos = sources.stream().anyMatch(source -> source.unit() == 1);
            merged.clearColumns();
            merged.show("ts", nanos ? ColumnType.TIMESTAMP_NS : ColumnType.TIMESTAMP_US);
            merged.show("source", ColumnType.INT32);
            merged.show("symbol", ColumnType.STRING);
            merged.start = "ts";
            merged.time = "ts";
            merged.sequenced = false;
            List<Placed> all = new ArrayList<>();
            for (int number = 0; number < sources.size(); number++) {
                Relation source = sources.get(number);
                Map<String, String> names = addColumns(merged, source, number);
                for (Row row : source.rows) {
                    Map<String, Object> values = new HashMap<>(
                            Map.of("ts", row.get(source.time), "source", (long) number, "symbol", row.get("symbol")));
                    names.forEach((old, name) -> values.put(name, row.get(old)));
                    long sequence = bySequence ? (Long) row.get("seq") : 0;
                    all.add(new Placed(source.timeOf(row), !source.holdsBars(), sequence, new Row(values)));
                }
                merged.series = Relation.plus(
                        merged.series, source.series.stream().map(names::get).toList());
                merged.from = Math.min(merged.from, source.from);
                merged.until = Math.max(merged.until, source.untilAsTicks());
                merged.flagged |= source.flagged;
                merged.dependOn(source);
            }
            all.sort(Comparator.comparingLong(Placed::time)
                    .thenComparing(Placed::tick)
                    .thenComparingLong(Placed::sequence));
            merged.rows = all.stream().map(Placed::row).toList();
        });
    }

    /** Adds a source's columns to the merge, and returns their new names by their old ones. */
    private static Map<String, String> addColumns(Relation merged, Relation source, int number) {
        Map<String, String> names = new HashMap<>();
        for (String column : Relation.plus(source.shown, source.carried())) {
            if (column.equals("symbol") || column.equals(source.time)) {
                continue;
            }
            ColumnType type = source.types.get(column);
            String name = column;
            while (List.of("ts", "source").contains(name)
                    || names.containsValue(name)
                    || (merged.isTaken(name) && !type.equals(merged.types.get(name)))) {
                name += "_" + number;
            }
            names.put(column, name);
            merged.types.put(name, type);
            if (source.shown.contains(column)) {
                merged.show(name, type);
            }
        }
        return names;
    }
}
