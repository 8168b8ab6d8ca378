package io.ticklake.bench.report;

import static java.util.Objects.requireNonNull;

import io.ticklake.bench.Counters;
import java.util.Map;

/** The time of one operation, and what {@link Counters} and JMH's profilers counted. */
record Timing(Figure millis, Map<String, Double> counts) {
    double count(String name) {
        return requireNonNull(counts.get(name), () -> name + " is not among " + counts.keySet());
    }
}
