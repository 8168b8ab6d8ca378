package io.ticklake.importer.internal.value;

import io.ticklake.internal.Times;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;

/**
 * Turns wall-clock times of one zone into epoch nanoseconds. A time that a clock change repeats counts at its first
 * occurrence, and one that is skipped moves later by the length of the gap. Not thread-safe.
 */
public final class LocalTimes {
    private static final long SECONDS_PER_DAY = 86_400;

    /** Beyond this many days from 1970, no offset brings a time back into range. */
    private static final long MAX_DAYS = Long.MAX_VALUE / TimeText.NANOS_PER_DAY + 2;

    private final ZoneId zone;
    /** The last day seen that has one offset throughout, as nearly all days do. */
    private long steadyDay = Long.MIN_VALUE;

    private int steadyOffset;
    private boolean metClockChange;

    public LocalTimes(ZoneId zone) {
        this.zone = zone;
    }

    /** The time that lies {@code nanos}, on the wall clock, after the midnight that starts a day. */
    public long toEpochNanos(long epochDay, long nanos) {
        long day = epochDay + Math.floorDiv(nanos, TimeText.NANOS_PER_DAY);
        long nanoOfDay = Math.floorMod(nanos, TimeText.NANOS_PER_DAY);
        if (day != steadyDay) {
            if (Math.abs(day) > MAX_DAYS) {
                throw outOfRange();
            }
            int offset = offsetAt(day * SECONDS_PER_DAY);
            if (offset != offsetAt((day + 1) * SECONDS_PER_DAY)) {
                long second = day * SECONDS_PER_DAY + nanoOfDay / Times.NANOS_PER_SECOND;
                metClockChange |= zone.getRules().getTransition(wallClock(second)) != null;
                return atOffset(day, nanoOfDay, offsetAt(second));
            }
            steadyDay = day;
            steadyOffset = offset;
        }
        return atOffset(day, nanoOfDay, steadyOffset);
    }

    boolean metClockChange() {
        return metClockChange;
    }

    /** The epoch nanoseconds of a wall-clock time whose offset is known. */
    public static long atOffset(long epochDay, long nanoOfDay, int offsetSeconds) {
        try {
            return Math.addExact(
                    Math.multiplyExact(epochDay * SECONDS_PER_DAY - offsetSeconds, Times.NANOS_PER_SECOND), nanoOfDay);
        } catch (ArithmeticException e) {
            throw outOfRange();
        }
    }

    public static BadValue outOfRange() {
        return new BadValue("is outside the years 1677 to 2262, which epoch nanoseconds span");
    }

    /** In a gap or an overlap this is the offset before the change, which gives the stated rule. */
    private int offsetAt(long localSecond) {
        return zone.getRules().getOffset(wallClock(localSecond)).getTotalSeconds();
    }

    private static LocalDateTime wallClock(long localSecond) {
        return LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC);
    }
}
