package io.ticklake.importer.internal.value;

import io.ticklake.importer.internal.value.TimeText.DateOrder;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads epoch nanoseconds from a time cell, and from a date cell if the file has the two apart. Not thread-safe. */
public final class TimeReader {
    /** Overnight sessions count on past 24 hours, but not past this. */
    private static final long MAX_NANOS_SINCE_MIDNIGHT = 2 * TimeText.NANOS_PER_DAY;

    /** A spreadsheet saves a long number with this many digits, and an exponent. */
    private static final int SPREADSHEET_DIGITS = 6;

    private static final Pattern SHORT_YEAR = Pattern.compile("\\d\\d?([-/.])(\\d\\d?|\\p{L}{3})\\1\\d\\d(\\D.*)?");

    /** Spreadsheets count days from 1900, so the years 1982 to 2064 are 30000 to 59999. */
    private static final Pattern DAY_NUMBER = Pattern.compile("[345]\\d{4}([.,]\\d+)?");

    private static final long NO_DAY = Long.MIN_VALUE;

    private final TimeFormat format;
    private final LocalTimes localTimes;
    private final long fixedDay;
    private final TimeText text;
    private final boolean orderKnown;
    private final NumberText number;

    private boolean inDate;
    private boolean usedZone;
    private boolean usedFixedDate;
    private boolean metClockChange;
    private boolean spelledNanos;

    /** The fixed date is for times of day that have no date cell. */
    public TimeReader(TimeFormat format, ZoneId zone, @Nullable LocalDate fixedDate, DecimalMark mark) {
        DateOrder order = format instanceof TimeFormat.Spelled spelled ? spelled.order() : null;
        this.format = format;
        this.localTimes = new LocalTimes(zone);
        this.fixedDay = fixedDate == null ? NO_DAY : fixedDate.toEpochDay();
        this.text = new TimeText(order == null ? DateOrder.DAY_FIRST : order);
        this.orderKnown = order != null;
        this.number = new NumberText(mark);
    }

    /** Reads cells that are not empty. */
    public long read(@Nullable Cells date, Cells time) {
        inDate = false;
        if (format instanceof TimeFormat.Count count) {
            long nanos = count(count, time);
            return count.sinceMidnight() ? local(day(date), nanos) : nanos;
        } else if (format instanceof TimeFormat.Patterned pattern && pattern.hasClock()) {
            return patterned(pattern, date, time);
        } else if (format instanceof TimeFormat.Patterned && date == null) {
            return local(readDay(time), 0);
        }
        long day = date == null ? NO_DAY : readDay(date);
        if (!(format instanceof TimeFormat.ClockDigits)) {
            readText(time, "a time");
        } else if (!text.readClock(time)) {
            throw unreadable("a time of day");
        }
        if (!text.hasClock && date != null) {
            throw new BadValue("has no time of day");
        } else if (date != null && text.hasDate && text.epochDay != day) {
            throw new BadValue("has another date than the date column; give --time with the time column alone");
        }
        day = text.hasDate ? text.epochDay : date != null ? day : day(null);
        spelledNanos |= text.fractionDigits > 6;
        return text.hasOffset
                ? LocalTimes.atOffset(day, text.nanoOfDay, text.offsetSeconds)
                : local(day, text.nanoOfDay);
    }

    /** Reads a date as its epoch day. Spreadsheets add a time of 00:00, which is let pass. */
    public long readDay(Cells date) {
        inDate = true;
        long day = dayOf(date);
        inDate = false;
        return day;
    }

    /** Whether the last failure was in the date cell. */
    public boolean failedOnDate() {
        return inDate;
    }

    private long dayOf(Cells date) {
        if (format instanceof TimeFormat.Patterned pattern && !pattern.hasClock()) {
            return dayOf(parse(pattern, date.toString()));
        }
        readText(date, "a date");
        if (!text.hasDate || text.nanoOfDay != 0) {
            throw unreadable("a date");
        }
        return text.epochDay;
    }

    /** The instant of a wall-clock time in the reader's zone. */
    public long local(long epochDay, long nanos) {
        usedZone = true;
        return localTimes.toEpochNanos(epochDay, nanos);
    }

    /** Whether some time so far had no zone of its own. */
    public boolean usedZone() {
        return usedZone;
    }

    /** Whether some time so far was one that a clock change repeats or skips. */
    public boolean metClockChange() {
        return metClockChange || localTimes.metClockChange();
    }

    /** Whether some time so far had no date of its own. */
    public boolean usedFixedDate() {
        return usedFixedDate;
    }

    /** Whether some time so far spelled digits beyond the microsecond. */
    public boolean spelledNanos() {
        return spelledNanos;
    }

    private void readText(Cells cell, String wanted) {
        boolean read = text.read(cell);
        if (text.dependsOnOrder && !orderKnown && (read || new TimeText(DateOrder.MONTH_FIRST).read(cell))) {
            throw new BadValue("may have the day or the month first; give --time-format day-first or month-first");
        } else if (!read && SHORT_YEAR.matcher(cell.toString()).matches()) {
            throw new BadValue("has a year of two digits; spell it out with --time-format, such as 'M/d/yy H:mm' or "
                    + "'dd.MM.yy HH:mm:ss'");
        } else if (!read && DAY_NUMBER.matcher(cell.toString()).matches()) {
            throw new BadValue(
                    "may be a spreadsheet's number for a date; format the column as dates and save it again, "
                            + "or give --time-format (" + TimeFormat.CHOICES + ")");
        } else if (!read) {
            throw unreadable(wanted);
        }
    }

    private long count(TimeFormat.Count count, Cells time) {
        if (!number.read(time)) {
            throw unreadable("a time");
        } else if (number.mayBeRounded() && !count.sinceMidnight() && number.precision() <= SPREADSHEET_DIGITS) {
            throw new BadValue("has lost its last digits, as in a spreadsheet; export it with all of them");
        }
        long nanos;
        try {
            nanos = number.toLong(count.unit().places);
        } catch (ArithmeticException e) {
            throw unreadable("a whole number of nanoseconds within the years 1677 to 2262");
        }
        if (count.sinceMidnight()
                ? nanos < 0 || nanos >= MAX_NANOS_SINCE_MIDNIGHT
                : count.guessed() && !TimeFormat.Count.isPlausible((double) nanos)) {
            throw unreadable("a plausible time");
        }
        spelledNanos |= count.unit() == TimeFormat.Unit.NS || number.fractionDigits() > 6 || nanos % 1000 != 0;
        return nanos;
    }

    private long patterned(TimeFormat.Patterned pattern, @Nullable Cells date, Cells time) {
        TemporalAccessor parsed =
                parse(pattern, pattern.hasDate() && date != null ? date + " " + time : time.toString());
        if (!parsed.isSupported(ChronoField.NANO_OF_DAY)) {
            throw unreadable("a whole time of day");
        }
        long day = pattern.hasDate() ? dayOf(parsed) : day(date);
        long nanos = parsed.getLong(ChronoField.NANO_OF_DAY);
        spelledNanos |= nanos % 1000 != 0 || pattern.pattern().contains("SSSSSSS");
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        ZoneId zone = offset != null ? offset : parsed.query(TemporalQueries.zoneId());
        if (zone == null) {
            return local(day, nanos);
        }
        LocalTimes inOwnZone = new LocalTimes(zone);
        long instant = inOwnZone.toEpochNanos(day, nanos);
        metClockChange |= inOwnZone.metClockChange();
        return instant;
    }

    private TemporalAccessor parse(TimeFormat.Patterned pattern, String cell) {
        try {
            return pattern.formatter().parse(cell);
        } catch (DateTimeException e) {
            throw unreadable("a time");
        }
    }

    private long dayOf(TemporalAccessor parsed) {
        if (!parsed.isSupported(ChronoField.EPOCH_DAY)) {
            throw unreadable("a whole date");
        }
        return parsed.getLong(ChronoField.EPOCH_DAY);
    }

    private long day(@Nullable Cells date) {
        if (date != null) {
            return readDay(date);
        } else if (fixedDay == NO_DAY) {
            throw new BadValue("has no date, and the file's name shows none; give --date, or --time DATE,TIME");
        }
        usedFixedDate = true;
        return fixedDay;
    }

    private BadValue unreadable(String wanted) {
        return new BadValue(
                format instanceof TimeFormat.Spelled
                        ? "is not " + wanted + " in a known spelling; correct it, or give --time-format ("
                                + TimeFormat.CHOICES + ")"
                        : "is not " + wanted + " as " + format + "; correct it, or give another --time-format");
    }
}
