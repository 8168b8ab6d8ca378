package io.ticklake.engine.plans;

import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** How the manual compares values, and the model's times, which are epoch nanoseconds. */
final class Values {
    static final long SECOND = 1_000_000_000L;
    static final long MINUTE = 60 * SECOND;
    static final long HOUR = 60 * MINUTE;
    static final long DAY = 24 * HOUR;

    private Values() {}

    static long nanos(Instant time) {
        return time.getEpochSecond() * SECOND + time.getNano();
    }

    static Instant instant(long nanos) {
        return Instant.ofEpochSecond(0, nanos);
    }

    /** Nulls come first, NaN is above every number, and -0.0 equals 0.0. Lists compare value by value. */
    static int compare(Object a, Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a != null, b != null);
        } else if (a instanceof List<?> left && b instanceof List<?> right) {
            return Arrays.compare(left.toArray(), right.toArray(), Values::compare);
        } else if (a instanceof Number left && b instanceof Number right) {
            return Double.compare(left.doubleValue() + 0.0, right.doubleValue() + 0.0);
        } else if (a instanceof Instant left && b instanceof Instant right) {
            return left.compareTo(right);
        }
        return a.toString().compareTo(b.toString());
    }

    static boolean isNullOrNaN(Object value) {
        return value == null || (value instanceof Double number && number.isNaN());
    }

    /** A series' name, such as {@code BAGO/IEX}. */
    static String name(List<Object> series) {
        return series.stream().map(value -> Objects.toString(value, "")).collect(Collectors.joining("/"));
    }
}
