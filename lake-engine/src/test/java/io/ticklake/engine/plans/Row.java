package io.ticklake.engine.plans;

import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** An immutable row of the model: values by column name, as a cursor's object fields give them. */
final class Row {
    static final Row EMPTY = new Row(Map.of());

    private final Map<String, Object> values;

    Row(Map<String, Object> values) {
        this.values = values;
    }

    Object get(String column) {
        return values.get(column);
    }

    List<Object> get(List<String> columns) {
        return Arrays.asList(columns.stream().map(values::get).toArray());
    }

    Double number(String column) {
        return values.get(column) instanceof Number number ? Double.valueOf(number.doubleValue()) : null;
    }

    long nanos(String column) {
        return Values.nanos((Instant) values.get(column));
    }

    Row with(String column, Object value) {
        return with(Collections.singletonMap(column, value));
    }

    Row with(Map<String, Object> more) {
        Map<String, Object> all = new HashMap<>(values);
        all.putAll(more);
        return new Row(all);
    }
}
