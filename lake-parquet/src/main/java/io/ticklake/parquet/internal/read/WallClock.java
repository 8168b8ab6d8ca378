package io.ticklake.parquet.internal.read;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.internal.ColumnStats;
import io.ticklake.internal.Key;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.LongVector;
import io.ticklake.internal.batch.Vector;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The zone of timestamp columns that are stored without one. Their values are what a clock there showed, counted as if it
 * were in UTC; this turns them and their statistics into instants.
 *
 * @param columns their names, as the scan's schema spells them
 */
public record WallClock(ZoneId zone, Set<String> columns) {
    /** For files whose times are all instants. */
    public static final WallClock NONE = new WallClock(ZoneOffset.UTC, Set.of());

    /** Bounds on a column's instants, from those on its stored values. */
    public ColumnStats toInstants(Column column, ColumnStats stored) {
        return columns.contains(column.name())
                ? new ColumnStats(
                        bound(stored.min(), column.type(), true),
                        bound(stored.max(), column.type(), false),
                        stored.nullCount(),
                        stored.allNull())
                : stored;
    }

    /** Turns a column's stored values into instants, in place. A time that the clock showed twice, or never, is refused. */
    void toInstants(Column column, Vector stored, String location) {
        if (!columns.contains(column.name())) {
            return;
        }
        long[] values = ((LongVector) stored).values();
        long unitsPerSecond = Times.NANOS_PER_SECOND / Times.nanosPerUnit(column.type());
        ZoneRules rules = zone.getRules();
        // The stored seconds over which the last offset holds.
        long from = 0;
        long to = 0;
        long offset = 0;
        for (int row = 0; row < stored.size(); row++) {
            if (stored.isNull(row)) {
                continue;
            }
            long second = Math.floorDiv(values[row], unitsPerSecond);
            if (second < from || second >= to) {
                LocalDateTime shown = shown(values[row], column.type());
                requireOneInstant(shown, column, location);
                offset = rules.getOffset(shown).getTotalSeconds();
                ZoneOffsetTransition last = rules.previousTransition(Instant.ofEpochSecond(second - offset + 1));
                ZoneOffsetTransition next = rules.nextTransition(Instant.ofEpochSecond(second - offset));
                from = last == null ? Long.MIN_VALUE : last.toEpochSecond() + offsetSeconds(last, true);
                to = next == null ? Long.MAX_VALUE : next.toEpochSecond() + offsetSeconds(next, false);
            }
            values[row] = Math.subtractExact(values[row], offset * unitsPerSecond);
        }
    }

    private void requireOneInstant(LocalDateTime shown, Column column, String location) {
        ZoneOffsetTransition change = zone.getRules().getTransition(shown);
        if (change != null) {
            throw new InvalidInputException("Column '" + column.name() + "' of " + location + " holds " + shown
                    + ", which clocks in " + zone + (change.isGap() ? " skipped" : " showed twice")
                    + ". If the file's clock never changes, give its offset as the zone, such as "
                    + change.getOffsetBefore()
                    + (change.isGap() ? "" : "; otherwise import it with --zone, which goes by the order of its rows"));
        }
    }

    /** At a clock change, the earlier or the later reading. Null where there is no bound, or it would overflow. */
    private @Nullable Key bound(@Nullable Key stored, ColumnType type, boolean lower) {
        if (stored == null) {
            return null;
        }
        LocalDateTime shown = shown(stored.asLong(), type);
        ZoneOffsetTransition change = zone.getRules().getTransition(shown);
        long seconds =
                change == null ? zone.getRules().getOffset(shown).getTotalSeconds() : offsetSeconds(change, lower);
        long instant = stored.asLong() - seconds * (Times.NANOS_PER_SECOND / Times.nanosPerUnit(type));
        return (instant < stored.asLong()) == (seconds > 0) ? Key.of(instant) : null;
    }

    private static int offsetSeconds(ZoneOffsetTransition change, boolean larger) {
        return (change.isGap() == larger ? change.getOffsetAfter() : change.getOffsetBefore()).getTotalSeconds();
    }

    private static LocalDateTime shown(long stored, ColumnType type) {
        return LocalDateTime.ofInstant(Times.toInstant(stored, type), ZoneOffset.UTC);
    }
}
