package io.ticklake.internal;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import java.math.BigDecimal;
import java.time.Instant;

/** Conversions between instants, epoch nanoseconds and the units in which timestamps are stored. */
public final class Times {
    public static final long NANOS_PER_SECOND = 1_000_000_000L;

    private Times() {}

    /** The nanoseconds in one stored unit of a timestamp type. */
    public static long nanosPerUnit(ColumnType timestamp) {
        return timestamp.kind() == ColumnType.Kind.TIMESTAMP_NS ? 1 : 1000;
    }

    public static Instant toInstant(long stored, ColumnType timestamp) {
        long unit = nanosPerUnit(timestamp);
        long perSecond = NANOS_PER_SECOND / unit;
        return Instant.ofEpochSecond(Math.floorDiv(stored, perSecond), Math.floorMod(stored, perSecond) * unit);
    }

    /** An instant in stored units, exactly: it may have a fraction, and may lie beyond a long. */
    public static BigDecimal toUnits(Instant time, ColumnType timestamp) {
        BigDecimal seconds = BigDecimal.valueOf(time.getEpochSecond()).add(BigDecimal.valueOf(time.getNano(), 9));
        return seconds.multiply(BigDecimal.valueOf(NANOS_PER_SECOND / nanosPerUnit(timestamp)));
    }

    /** An instant that is a whole number of stored units, held within the range of a long. */
    public static long toUnitsClamped(Instant time, ColumnType timestamp) {
        return toUnits(time, timestamp)
                .max(BigDecimal.valueOf(Long.MIN_VALUE))
                .min(BigDecimal.valueOf(Long.MAX_VALUE))
                .longValue();
    }

    /** A sum that stays at the end of a long's range where it would pass it. */
    public static long plusClamped(long time, long shift) {
        long sum = time + shift;
        return ((time ^ sum) & (shift ^ sum)) >= 0 ? sum : shift > 0 ? Long.MAX_VALUE : Long.MIN_VALUE;
    }

    /** An instant in epoch nanoseconds, which span the years 1677 to 2262. */
    public static long toNanos(Instant time) {
        try {
            // Before 1970, the seconds in nanoseconds can overflow although adding the fraction brings the sum back
            // into range.
            long borrow = time.getEpochSecond() < 0 ? 1 : 0;
            return Math.addExact(
                    Math.multiplyExact(time.getEpochSecond() + borrow, NANOS_PER_SECOND),
                    time.getNano() - borrow * NANOS_PER_SECOND);
        } catch (ArithmeticException e) {
            throw new InvalidInputException(
                    time + " is outside the years 1677 to 2262, which epoch nanoseconds span", e);
        }
    }
}
