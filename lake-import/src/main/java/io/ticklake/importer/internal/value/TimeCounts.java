package io.ticklake.importer.internal.value;

import io.ticklake.internal.Times;

/** Reads times that are numbers, as nanoseconds since 1970 or since midnight. Not thread-safe. */
final class TimeCounts {
    /** Overnight sessions count on past 24 hours, but not past this. */
    private static final long MAX_NANOS_SINCE_MIDNIGHT = 2 * TimeText.NANOS_PER_DAY;

    /** A spreadsheet saves a long number with this many digits, and an exponent. */
    private static final int SPREADSHEET_DIGITS = 6;

    private static final long NANOS_AT_2000 = 946_684_800 * Times.NANOS_PER_SECOND;
    private static final long DOTNET_TICKS_AT_1970 = 621_355_968_000_000_000L;
    private static final long SPREADSHEET_DAYS_AT_1970 = 25_569;

    /** As seconds, yyyyMMddHH and yyMMddHHmm of this century are 2033 or later. */
    private static final double FIRST_CALENDAR_DIGITS = 2.0e9;

    private final TimeFormat format;
    private final NumberText number;
    private boolean finerThanMicros;

    TimeCounts(TimeFormat format, DecimalMark mark) {
        this.format = format;
        this.number = new NumberText(mark);
    }

    static boolean reads(TimeFormat format) {
        return format instanceof TimeFormat.Epoch
                || format instanceof TimeFormat.OtherEpoch
                || format instanceof TimeFormat.SinceMidnight;
    }

    long read(Cells cell) {
        if (!number.read(cell)) {
            throw TimeReader.unreadable("a time", format);
        } else if (number.mayBeRounded() && format.hasDate() && number.precision() <= SPREADSHEET_DIGITS) {
            throw new BadValue("has lost its last digits, as in a spreadsheet; export it with all of them");
        }
        try {
            if (format instanceof TimeFormat.Epoch epoch) {
                return count(epoch.unit() != null ? epoch.unit() : unitBySize(cell));
            } else if (format instanceof TimeFormat.SinceMidnight clock) {
                return requireTimeOfDay(count(clock.unit()));
            }
            return since1970((TimeFormat.OtherEpoch) format);
        } catch (ArithmeticException e) {
            throw TimeReader.unreadable("a whole number of nanoseconds within the years 1677 to 2262", format);
        }
    }

    /** Whether some time so far had a unit or digits beyond the microsecond. */
    boolean finerThanMicros() {
        return finerThanMicros;
    }

    private long count(TimeFormat.Unit unit) {
        long nanos = number.toLong(unit.places);
        finerThanMicros |= unit == TimeFormat.Unit.NS || number.fractionDigits() > 6 || nanos % 1000 != 0;
        return nanos;
    }

    private long since1970(TimeFormat.OtherEpoch epoch) {
        finerThanMicros |= epoch != TimeFormat.OtherEpoch.SPREADSHEET;
        return switch (epoch) {
            case DOTNET -> Math.multiplyExact(Math.subtractExact(number.toLong(0), DOTNET_TICKS_AT_1970), 100);
            case KDB -> Math.addExact(number.toLong(0), NANOS_AT_2000);
            case SPREADSHEET -> {
                if (!number.isFinite()) {
                    throw new ArithmeticException("not finite");
                }
                yield Math.multiplyExact(
                        Math.round((number.magnitude() - SPREADSHEET_DAYS_AT_1970) * 86_400_000), 1_000_000);
            }
        };
    }

    private long requireTimeOfDay(long nanos) {
        if (nanos < 0 || nanos >= MAX_NANOS_SINCE_MIDNIGHT) {
            throw TimeReader.unreadable("a plausible time", format);
        }
        return nanos;
    }

    /** Refuses a count that is as plausible in another common unit. */
    private TimeFormat.Unit unitBySize(Cells cell) {
        double count = number.magnitude();
        TimeFormat.Unit unit = TimeFormat.Epoch.unitOf(count);
        if (unit == null) {
            throw new BadValue(
                    "is not a time of 1990 to 2099 in seconds, ms, us or ns; correct it, or give its unit, as in "
                            + "--time-format epoch-ms");
        } else if (unit == TimeFormat.Unit.NS && count < NANOS_AT_2000) {
            throw new BadValue("may count from 1970, from 2000 or from the year 1; give --time-format epoch-ns, "
                    + "--time-format kdb or --time-format dotnet");
        } else if (unit == TimeFormat.Unit.S && count >= FIRST_CALENDAR_DIGITS && number.isSpelledWhole()) {
            throw new BadValue("may count seconds or spell a date; give --time-format epoch-s or --time-format "
                    + (cell.toString().matches("20\\d\\d[01].*") ? "yyyyMMddHH" : "yyMMddHHmm"));
        }
        return unit;
    }
}
