package io.ticklake.market;

import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import java.util.ArrayList;
import java.util.List;

/** A source's rows as lists, with every number as a double. */
final class Rows {
    private Rows() {}

    static List<List<Object>> of(TickSource source) {
        List<List<Object>> rows = new ArrayList<>();
        try (TickCursor ticks = source.replay()) {
            List<TickCursor.ObjectField> fields =
                    source.schema().names().stream().map(ticks::objectField).toList();
            while (ticks.next()) {
                rows.add(fields.stream()
                        .map(TickCursor.ObjectField::get)
                        .map(value -> value instanceof Number number ? (Object) number.doubleValue() : value)
                        .toList());
            }
        }
        return rows;
    }
}
