package io.ticklake.engine.plans;

import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import java.util.ArrayList;
import java.util.List;

/** Rows as a cursor shows them: the selected values, then the symbol and the time in the replay. */
final class Replays {
    private Replays() {}

    static List<List<Object>> timed(TickSource source) {
        List<List<Object>> rows = new ArrayList<>();
        try (TickCursor ticks = source.replay()) {
            List<TickCursor.ObjectField> fields =
                    source.schema().names().stream().map(ticks::objectField).toList();
            while (ticks.next()) {
                List<Object> row = new ArrayList<>();
                fields.forEach(field -> row.add(field.get()));
                row.add(ticks.symbol());
                row.add(Values.instant(ticks.timeNanos()));
                rows.add(row);
            }
        }
        return rows;
    }

    static List<List<Object>> timed(Relation model) {
        List<String> columns = new ArrayList<>(model.shown);
        columns.addAll(List.of("symbol", model.time));
        return model.rows.stream().map(row -> row.get(columns)).toList();
    }
}
