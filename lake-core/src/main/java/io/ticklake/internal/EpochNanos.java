package io.ticklake.internal;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import java.math.BigDecimal;

/**
 * Refuses a number that is given as epoch nanoseconds but plainly counts another unit: in that unit it is a time of the
 * years 1990 to 2099, and as nanoseconds one of the first seven weeks of 1970.
 */
public final class EpochNanos {
    /** The start of 1990. */
    private static final long FIRST_SECOND = 631_152_000L;

    /** The start of 2100. */
    private static final long END_SECOND = 4_102_444_800L;

    private static final long MILLIS_PER_SECOND = 1000;
    private static final long MICROS_PER_SECOND = 1_000_000;

    private EpochNanos() {}

    /**
     * Refuses milliseconds and microseconds in a time that is to be stored. Seconds pass, as they cannot be told from the
     * small times of a test, which run through all of their range.
     */
    public static void checkWritten(long number) {
        if (number < END_SECOND * MICROS_PER_SECOND) {
            refuseUnit(number, MILLIS_PER_SECOND, "milliseconds");
            refuseUnit(number, MICROS_PER_SECOND, "microseconds");
        }
    }

    /**
     * Also refuses seconds in a time that a filter compares with, where they would make a delete match every row. Whole
     * seconds in nanoseconds, such as 1,000,000,000, pass.
     */
    public static void checkCompared(BigDecimal number) {
        // The cast is exact for every number in the ranges that are checked, and clamps the others.
        long whole = (long) number.doubleValue();
        checkWritten(whole);
        if (whole % Times.NANOS_PER_SECOND != 0) {
            refuseUnit(whole, 1, "seconds");
        }
    }

    private static void refuseUnit(long number, long unitsPerSecond, String unit) {
        if (number >= FIRST_SECOND * unitsPerSecond && number < END_SECOND * unitsPerSecond) {
            long nanos = number * (Times.NANOS_PER_SECOND / unitsPerSecond);
            throw new InvalidInputException(number + " looks like epoch " + unit + " ("
                    + Times.toInstant(nanos, ColumnType.TIMESTAMP_NS) + "), but a number here is epoch nanoseconds ("
                    + Times.toInstant(number, ColumnType.TIMESTAMP_NS) + "). Give " + nanos
                    + ", or the time that you mean as an Instant, an Arrow timestamp or, in a filter, quoted text");
        }
    }
}
