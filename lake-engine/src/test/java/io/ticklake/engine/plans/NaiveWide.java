package io.ticklake.engine.plans;

import io.ticklake.ColumnType;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The model of {@code wide}. */
final class NaiveWide {
    private NaiveWide() {}

    static Relation wide(Relation input, String column) {
        Refused.unless(input.has(column), "no such column");
        List<String> key = input.seriesKey();
        Map<List<Object>, String> names = new LinkedHashMap<>();
        for (List<Object> series : input.grouped(key).keySet()) {
            String name = Values.name(series);
            names.put(series, Stream.of(input.time, "symbol").anyMatch(name::equalsIgnoreCase) ? name + "_" : name);
        }
        Map<Object, Map<String, Object>> byTime = new LinkedHashMap<>();
        for (Row row : input.rows) {
            byTime.computeIfAbsent(
                            row.get(input.time), time -> new HashMap<>(Map.of(input.time, time, "symbol", column)))
                    .put(names.get(row.get(key)), row.get(column));
        }
        return input.but(next -> {
            next.rows = byTime.values().stream().map(Row::new).toList();
            next.clearColumns();
            next.show(input.time, input.types.get(input.time));
            names.values().forEach(name -> next.show(name, input.types.get(column)));
            next.types.put("symbol", ColumnType.STRING);
            next.start = input.time;
            next.until = input.untilAsTicks();
            next.series = List.of();
            next.sequenced = false;
        });
    }
}
