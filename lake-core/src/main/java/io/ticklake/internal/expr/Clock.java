package io.ticklake.internal.expr;

import io.ticklake.ColumnType;
import io.ticklake.Session;
import io.ticklake.internal.Times;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.util.function.LongFunction;

/** The loops that need a session: trading dates, their starts, and times of day. */
final class Clock {
    private static final long NANOS_PER_DAY = 86_400 * Times.NANOS_PER_SECOND;

    private Clock() {}

    /** A stretch of stored times, both ends included, and what holds for it. */
    private record Stretch(long first, long last, long value) {}

    /** Remembers stretches, so that the calendar is asked about once a day and not once a row. */
    private static final class Stretches {
        private final Stretch[] slots = new Stretch[1024];
        private final LongFunction<Stretch> find;

        /** Times that differ only in this many low bits, some hours' worth, share a slot. */
        private final int slotBits;

        Stretches(ColumnType type, LongFunction<Stretch> find) {
            this.find = find;
            slotBits = type.equals(ColumnType.DATE) ? 0 : type.equals(ColumnType.TIMESTAMP_US) ? 34 : 44;
        }

        Stretch around(long time) {
            int slot = (int) (time >> slotBits) & (slots.length - 1);
            Stretch known = slots[slot];
            if (known == null || time < known.first || time > known.last) {
                known = find.apply(time);
                slots[slot] = known;
            }
            return known;
        }
    }

    /** A timestamp becomes its trading date, and a date the start of its session. Nanoseconds are cut to microseconds. */
    static Program.Loop converting(Register in, ColumnType to, Session session) {
        if (in.type.isTimestamp() && to.isTimestamp()) {
            return Rounding.shifting(in, to.equals(ColumnType.TIMESTAMP_NS) ? 3 : -3, RoundingMode.FLOOR);
        }
        Stretches stretches = new Stretches(
                in.type,
                to.isTimestamp() ? day -> startOf(day, to, session) : time -> sessionAt(time, in.type, session));
        return (out, count) -> {
            for (int i = 0; i < count; i++) {
                if (out.states[i] == 0) {
                    out.values[i] = stretches.around(in.values[i]).value;
                    if (out.values[i] == Long.MIN_VALUE) {
                        out.fail(i);
                    }
                }
            }
        };
    }

    /** The nanoseconds that the zone's clocks show since midnight. */
    static Program.Loop timeOfDay(Register in, ZoneId zone) {
        long unit = Times.nanosPerUnit(in.type);
        Stretches stretches = new Stretches(in.type, time -> steadyClockAt(time, in.type, zone));
        return (out, count) -> {
            for (int i = 0; i < count; i++) {
                if (out.states[i] == 0) {
                    Stretch stretch = stretches.around(in.values[i]);
                    out.values[i] = stretch.value + (in.values[i] - stretch.first) * unit;
                }
            }
        };
    }

    /** The start of a date's session, or the least long if the type cannot hold it. */
    private static Stretch startOf(long day, ColumnType type, Session session) {
        BigInteger start =
                Times.toUnits(session.start(LocalDate.ofEpochDay(day)), type).toBigInteger();
        return new Stretch(day, day, start.bitLength() < Long.SIZE ? start.longValue() : Long.MIN_VALUE);
    }

    private static Stretch sessionAt(long time, ColumnType type, Session session) {
        LocalDate date = session.dateOf(Times.toInstant(time, type));
        return new Stretch(
                Times.toUnitsClamped(session.start(date), type),
                Times.toUnitsClamped(session.start(date.plusDays(1)), type) - 1,
                date.toEpochDay());
    }

    /** The times around one that no midnight and no change of the clocks divides, and the time of day of the first. */
    private static Stretch steadyClockAt(long time, ColumnType type, ZoneId zone) {
        Instant now = Times.toInstant(time, type);
        long sinceMidnight = LocalTime.ofInstant(now, zone).toNanoOfDay();
        Instant start = now.minusNanos(sinceMidnight);
        Instant end = start.plusNanos(NANOS_PER_DAY);
        ZoneOffsetTransition before = zone.getRules().previousTransition(now.plusNanos(1));
        ZoneOffsetTransition after = zone.getRules().nextTransition(now);
        if (before != null && before.getInstant().isAfter(start)) {
            start = before.getInstant();
        }
        if (after != null && after.getInstant().isBefore(end)) {
            end = after.getInstant();
        }
        long first = Times.toUnitsClamped(start, type);
        return new Stretch(
                first, Times.toUnitsClamped(end, type) - 1, sinceMidnight - (time - first) * Times.nanosPerUnit(type));
    }
}
