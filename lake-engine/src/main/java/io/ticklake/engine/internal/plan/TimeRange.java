package io.ticklake.engine.internal.plan;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.filter.KeySet;
import io.ticklake.internal.filter.Predicate;
import java.util.List;

/** Epoch nanoseconds from {@code start} up to, but not at, {@code end}. A long's extremes stand for an open side. */
public record TimeRange(long start, long end) {
    public static final TimeRange ALL = new TimeRange(Long.MIN_VALUE, Long.MAX_VALUE);

    /** From the first to the last time that a predicate allows in a column. */
    public static TimeRange of(Predicate predicate, Column time) {
        KeySet keys = Predicates.keysOf(predicate, time.name());
        List<Key> edges = keys.edges();
        if (edges.isEmpty()) {
            return ALL;
        }
        boolean endsInside = keys.startsInside() == (edges.size() % 2 == 0);
        return new TimeRange(
                keys.startsInside() ? Long.MIN_VALUE : nanosOf(edges.get(0).asLong(), time.type()),
                endsInside
                        ? Long.MAX_VALUE
                        : nanosOf(edges.get(edges.size() - 1).asLong(), time.type()));
    }

    /** A stored time, held within the range of a long. */
    public static long nanosOf(long stored, ColumnType type) {
        long unit = Times.nanosPerUnit(type);
        return stored > Long.MAX_VALUE / unit
                ? Long.MAX_VALUE
                : stored < Long.MIN_VALUE / unit ? Long.MIN_VALUE : stored * unit;
    }

    public boolean hasStart() {
        return start != Long.MIN_VALUE;
    }

    public boolean hasEnd() {
        return end != Long.MAX_VALUE;
    }

    /** The first stored time in the range. */
    public long startIn(ColumnType type) {
        return hasStart() ? roundUp(start, type) : start;
    }

    /** The first stored time after the range. */
    public long endIn(ColumnType type) {
        return hasEnd() ? roundUp(end, type) : end;
    }

    public TimeRange withoutStart() {
        return new TimeRange(Long.MIN_VALUE, end);
    }

    public TimeRange withoutEnd() {
        return new TimeRange(start, Long.MAX_VALUE);
    }

    /** Moves each side that is not open. */
    public TimeRange shift(long startNanos, long endNanos) {
        return new TimeRange(
                hasStart() ? Times.plusClamped(start, startNanos) : start,
                hasEnd() ? Times.plusClamped(end, endNanos) : end);
    }

    public TimeRange intersect(TimeRange other) {
        return new TimeRange(Math.max(start, other.start), Math.min(end, other.end));
    }

    /** The least range that holds both. */
    public TimeRange span(TimeRange other) {
        return new TimeRange(Math.min(start, other.start), Math.max(end, other.end));
    }

    /** True where a column lies in the range. */
    public Predicate asPredicate(Column time) {
        return Predicates.among(time, asKeys(time.type()));
    }

    public KeySet asKeys(ColumnType type) {
        KeySet fromStart = hasStart() ? KeySet.from(Key.of(startIn(type))) : KeySet.FULL;
        KeySet fromEnd = hasEnd() ? KeySet.from(Key.of(endIn(type))) : KeySet.EMPTY;
        return fromStart.intersect(fromEnd.complement());
    }

    private static long roundUp(long nanos, ColumnType type) {
        long unit = Times.nanosPerUnit(type);
        return Math.floorDiv(nanos, unit) + Long.signum(Math.floorMod(nanos, unit));
    }
}
