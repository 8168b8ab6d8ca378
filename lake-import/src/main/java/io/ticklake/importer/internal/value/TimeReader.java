package io.ticklake.importer.internal.value;

import io.ticklake.internal.Times;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a time from its cell, and from a date cell if the file has the two apart. A time without a zone stays one on the wall
 * clock, since around a clock change only the rows before it tell its instant. Not thread-safe.
 */
public final class TimeReader {
    private static final Pattern SHORT_YEAR = Pattern.compile("\\d\\d?([-/.])(\\d\\d?|\\p{L}{3})\\1\\d\\d(\\D.*)?");

    /** Spreadsheets count days from 1900, so the years 1982 to 2064 are 30000 to 59999. */
    private static final Pattern DAY_NUMBER = Pattern.compile("[345]\\d{4}([.,]\\d+)?");

    /** In a time that a pattern has read, the zone's name: capitals that are not a month, a weekday or half of a day. */
    private static final Pattern ZONE_NAME = Pattern.compile(
            "\\p{Alpha}{2,}(/[-+\\w]+)+|(?<!\\p{Alpha})"
                    + "(?!([AP]M|JAN|FEB|MAR|APR|MAY|JUN|JUL|AUG|SEP|OCT|NOV|DEC|MON|TUE|WED|THU|FRI|SAT|SUN))[A-Z]{2,5}(?!\\p{Alpha})");

    private static final long NO_DAY = Long.MIN_VALUE;

    private final TimeFormat format;
    private final @Nullable TimeCounts counts;
    private final TimeText text;
    private final boolean orderKnown;
    private final long fixedDay;
    private final ZoneNames zones;
    private boolean inDate;
    private boolean local;
    private boolean finerThanMicros;

    /** The fixed date is for times of day that have no date cell. Without an order, a date that needs one is refused. */
    public TimeReader(
            TimeFormat format,
            @Nullable DateOrder order,
            @Nullable LocalDate fixedDate,
            DecimalMark mark,
            ZoneNames zones) {
        this.format = format;
        this.counts = TimeCounts.reads(format) ? new TimeCounts(format, mark) : null;
        this.text = new TimeText(order == null ? DateOrder.DAY_FIRST : order);
        this.orderKnown = order != null;
        this.fixedDay = fixedDate == null ? NO_DAY : fixedDate.toEpochDay();
        this.zones = zones;
    }

    /** Reads cells that are not empty, as nanoseconds since 1970: in UTC, or on the wall clock if {@link #isLocal}. */
    public long read(@Nullable Cells date, Cells time) {
        inDate = false;
        local = true;
        if (counts != null) {
            long nanos = counts.read(time);
            local = !(format instanceof TimeFormat.Epoch);
            return format.hasDate() ? nanos : LocalTimes.atOffset(day(date), nanos, 0);
        } else if (format instanceof TimeFormat.Patterned pattern && pattern.hasClock()) {
            return patterned(pattern, date, time);
        } else if (format instanceof TimeFormat.Patterned && date == null) {
            return LocalTimes.atOffset(readDay(time), 0, 0);
        }
        long day = date == null ? NO_DAY : readDay(date);
        if (!(format instanceof TimeFormat.ClockDigits clock)) {
            readText(time, "a time");
        } else if (!text.readClock(time, clock.width())) {
            throw unreadable("a time of day", format);
        }
        if (!text.hasClock && date != null) {
            throw new BadValue("has no time of day");
        } else if (date != null && text.hasDate && text.epochDay != day) {
            throw new BadValue("has another date than the date column; give --time with the time column alone");
        }
        day = text.hasDate ? text.epochDay : date != null ? day : day(null);
        finerThanMicros |= text.fractionDigits > 6;
        local = !text.hasOffset;
        long nanos = LocalTimes.atOffset(day, text.nanoOfDay, text.hasOffset ? text.offsetSeconds : 0);
        return text.zoneName == null ? nanos : inZone(text.zoneName, nanos);
    }

    /** The instant of a wall-clock time in a zone that the row names. */
    public long inZone(String zoneName, long localNanos) {
        local = false;
        return LocalTimes.atOffset(
                0, localNanos, zones.offsetAt(zoneName, Math.floorDiv(localNanos, Times.NANOS_PER_SECOND)));
    }

    /** Reads a date as its epoch day. Spreadsheets add a time of 00:00, which is let pass. */
    public long readDay(Cells date) {
        inDate = true;
        long day = dayOf(date);
        inDate = false;
        return day;
    }

    /** Whether the last time had no zone. */
    public boolean isLocal() {
        return local;
    }

    /** Whether the last failure was in the date cell. */
    public boolean failedOnDate() {
        return inDate;
    }

    /** Whether some time so far spelled digits beyond the microsecond. */
    public boolean finerThanMicros() {
        return finerThanMicros || (counts != null && counts.finerThanMicros());
    }

    static BadValue unreadable(String wanted, TimeFormat format) {
        return new BadValue(
                format instanceof TimeFormat.Spelled
                        ? "is not " + wanted + " in a known spelling; correct it, or give --time-format ("
                                + TimeFormat.CHOICES + ")"
                        : "is not " + wanted + " as " + format + "; correct it, or give another --time-format");
    }

    private long dayOf(Cells date) {
        if (format instanceof TimeFormat.Patterned pattern && !pattern.hasClock()) {
            return dayOf(parse(pattern, date.toString()));
        }
        readText(date, "a date");
        if (!text.hasDate || text.nanoOfDay != 0) {
            throw unreadable("a date", format);
        }
        return text.epochDay;
    }

    private void readText(Cells cell, String wanted) {
        boolean read = text.read(cell);
        if (text.dependsOnOrder && !orderKnown && (read || new TimeText(DateOrder.MONTH_FIRST).read(cell))) {
            throw new BadValue(
                    "may have the day or the month first; give --date-order day-first or --date-order month-first");
        } else if (!read && SHORT_YEAR.matcher(cell.toString()).matches()) {
            throw new BadValue("has a year of two digits; give " + ShortYears.advice(cell.toString()));
        } else if (!read && DAY_NUMBER.matcher(cell.toString()).matches()) {
            throw new BadValue("may be a spreadsheet's number for a date; "
                    + (inDate
                            ? "format the column as dates and save it again"
                            : "give --time-format spreadsheet if it is, or else another --time-format"));
        } else if (!read) {
            throw unreadable(wanted, format);
        }
    }

    private long patterned(TimeFormat.Patterned pattern, @Nullable Cells date, Cells time) {
        String cell = pattern.hasDate() && date != null ? date + " " + time : time.toString();
        TemporalAccessor parsed = parse(pattern, cell);
        if (!parsed.isSupported(ChronoField.NANO_OF_DAY)) {
            throw unreadable("a whole time of day", format);
        }
        long day = pattern.hasDate() ? dayOf(parsed) : day(date);
        long nanos = parsed.getLong(ChronoField.NANO_OF_DAY);
        finerThanMicros |= nanos % 1000 != 0 || pattern.pattern().contains("SSSSSSS");
        ZoneOffset offset = parsed.query(TemporalQueries.offset());
        ZoneId zone = parsed.query(TemporalQueries.zoneId());
        if (offset != null || zone == null) {
            local = offset == null;
            return LocalTimes.atOffset(day, nanos, offset == null ? 0 : offset.getTotalSeconds());
        }
        // java.time takes letters for the first region that has them, whichever was meant.
        Matcher name = ZONE_NAME.matcher(cell);
        boolean spelledOut = ZoneNames.parse(zone.getId()).isPresent() && cell.contains(zone.getId());
        return inZone(spelledOut || !name.find() ? zone.getId() : name.group(), LocalTimes.atOffset(day, nanos, 0));
    }

    private TemporalAccessor parse(TimeFormat.Patterned pattern, String cell) {
        try {
            return pattern.formatter().parse(cell);
        } catch (DateTimeException e) {
            throw unreadable("a time", format);
        }
    }

    private long dayOf(TemporalAccessor parsed) {
        if (!parsed.isSupported(ChronoField.EPOCH_DAY)) {
            throw unreadable("a whole date", format);
        }
        return parsed.getLong(ChronoField.EPOCH_DAY);
    }

    private long day(@Nullable Cells date) {
        if (date != null) {
            return readDay(date);
        } else if (fixedDay == NO_DAY) {
            throw new BadValue("has no date, and the file's name shows none; give --date, or --time DATE,TIME");
        }
        return fixedDay;
    }
}
