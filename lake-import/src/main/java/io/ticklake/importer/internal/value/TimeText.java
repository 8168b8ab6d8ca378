package io.ticklake.importer.internal.value;

import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Values;
import java.nio.CharBuffer;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads a date, a time of day or both, in the spellings that need no pattern. Reused from cell to cell, and allocates
 * only when the date changes; not thread-safe.
 *
 * <pre>
 * text   = date [ ("T" | "D" | "-" | " ") clock ] | [ "0D" | "0 days " ] clock
 * date   = 2025-03-14 | 2025/03/14 | 2025.03.14 | 20250314 | 14.03.2025 | 14/03/2025 | 3/14/2025 | 14 Mar 2025
 * clock  = (13:30 | 13:30:00[.fraction] | 133000[ ][fraction]) [ AM | PM ] [ offset | zone ]
 * offset = (Z | [ UTC | GMT ] [ +01:00 | +0100 | +01 ]) [ zone ]
 * zone   = EDT | Europe/Paris | [Europe/Paris]
 * </pre>
 */
public final class TimeText {
    public static final long NANOS_PER_DAY = 86_400 * Times.NANOS_PER_SECOND;

    private static final int ISO_SECONDS_CHARS = "2025-03-14T13:30:00".length();
    /** Of HHmmss. */
    private static final int CLOCK_DIGITS = 6;

    private static final Pattern ZONE_NAME =
            Pattern.compile("[(\\[]?([A-Z]{2,5}|\\p{Alpha}+(?:/[-+\\w]+){1,2})[)\\]]?");
    private static final List<String> MONTHS = List.of(
            "january february march april may june july august september october november december".split(" ", -1));

    public boolean hasDate;
    public boolean hasClock;
    public boolean hasOffset;
    /** Whether the date was read by the {@link DateOrder}, and is another or none under the other. */
    public boolean dependsOnOrder;

    /** The letters or the region after the time, if it has no offset. */
    public @Nullable String zoneName;

    public long epochDay;
    public long nanoOfDay;
    public int offsetSeconds;
    public int fractionDigits;

    private final DateOrder order;
    private char[] chars = {};
    private int at;
    private int end;
    /** The number of digits that the last {@link #number} took. */
    private int width;

    private int knownDate = -1;
    private long knownEpochDay;
    private CharBuffer lastZoneText = CharBuffer.allocate(0);
    private @Nullable String lastZoneName;

    public TimeText(DateOrder order) {
        this.order = order;
    }

    /** False if the cell is not wholly a date, a time of day with colons, or both. */
    public boolean read(Cells cell) {
        begin(cell);
        return readIso() || readAny(cell);
    }

    /** The commonest spelling, from fixed places: 2025-03-14T13:30:00, then perhaps a fraction and a Z. */
    private boolean readIso() {
        char[] c = chars;
        int i = at;
        if (end - i < ISO_SECONDS_CHARS
                || c[i + 4] != '-'
                || c[i + 7] != '-'
                || (c[i + 10] != 'T' && c[i + 10] != ' ')
                || c[i + 13] != ':'
                || c[i + 16] != ':') {
            return false;
        }
        int year = pair(c, i) * 100 + pair(c, i + 2);
        int month = pair(c, i + 5);
        int day = pair(c, i + 8);
        int hour = pair(c, i + 11);
        int minute = pair(c, i + 14);
        int second = pair(c, i + 17);
        boolean zulu = c[end - 1] == 'Z';
        int digits = end - (zulu ? 1 : 0) - (i + ISO_SECONDS_CHARS + 1);
        int signs = year | month | day | hour | minute | second;
        int fraction = 0;
        for (int k = 0; k < digits; k++) {
            int digit = c[i + ISO_SECONDS_CHARS + 1 + k] - '0';
            signs |= digit | (9 - digit);
            fraction = fraction * 10 + digit;
        }
        if (signs < 0
                || digits > 9
                || (digits >= 0 && c[i + ISO_SECONDS_CHARS] != '.')
                || hour > 23
                || minute > 59
                || second > 59
                || !date(year, month, day)) {
            return false;
        }
        hasDate = true;
        hasClock = true;
        hasOffset = zulu;
        offsetSeconds = 0;
        fractionDigits = Math.max(0, digits);
        nanoOfDay = (hour * 3600L + minute * 60L + second) * Times.NANOS_PER_SECOND
                + fraction * Values.powerOfTen(9 - fractionDigits);
        return true;
    }

    /** Two digits, or else a number so far below zero that it keeps a year negative. */
    private static int pair(char[] c, int i) {
        int tens = c[i] - '0';
        int ones = c[i + 1] - '0';
        return (tens | ones | (9 - tens) | (9 - ones)) < 0 ? -10_000 : tens * 10 + ones;
    }

    private boolean readAny(Cells cell) {
        hasDate = date();
        if (!hasDate) {
            at = cell.start();
            // A span of time since midnight, as kdb+ and pandas print it.
            at = word("0 DAYS ") || word("0D") ? at : cell.start();
            return clock(false);
        } else if (at == end) {
            return true;
        }
        boolean separated = skip('T') || skip(' ') || skip('D') || skip('t') || skip('-') || skip(',');
        skip(' ');
        return (separated || width == 8) && clock(true);
    }

    /**
     * False if the cell is not a time of day, with colons or as digits. Digits are HHmm or HHmmss and the fraction, once zeros
     * before them make {@code digits} in all; with 0, they must have their zeros.
     */
    public boolean readClock(Cells cell, int digits) {
        begin(cell);
        long value = 0;
        for (; at < end && at - cell.start() <= digits && Cells.isDigit(chars[at]); at++) {
            value = value * 10 + chars[at] - '0';
        }
        int length = at - cell.start();
        if (digits == 0 || length == 0 || (at < end && chars[at] == ':')) {
            at = cell.start();
            return clock(true);
        }
        fractionDigits = Math.max(0, digits - CLOCK_DIGITS);
        long scale = Values.powerOfTen(fractionDigits);
        long clock = digits < CLOCK_DIGITS ? value * 100 : value / scale;
        long nanos = value % scale * Values.powerOfTen(9 - fractionDigits);
        if (skip('.') || skip(',')) {
            long more = fraction();
            // A number that pandas saved ends in .0, whatever its digits mean.
            if (more != 0 && digits != CLOCK_DIGITS) {
                return false;
            }
            fractionDigits = Math.max(fractionDigits, digits - CLOCK_DIGITS);
            nanos += more;
        }
        return length <= digits
                && at == end
                && setClock((int) (clock / 10_000), (int) (clock / 100 % 100), (int) (clock % 100), nanos);
    }

    private void begin(Cells cell) {
        chars = cell.chars();
        at = cell.start();
        end = cell.end();
        hasDate = false;
        hasClock = false;
        hasOffset = false;
        zoneName = null;
        dependsOnOrder = false;
        nanoOfDay = 0;
        fractionDigits = 0;
    }

    private boolean date() {
        int first = number(8);
        int firstWidth = width;
        if (firstWidth == 8) {
            return first >= 1900_00_00 && first < 2200_00_00 && date(first / 10_000, first / 100 % 100, first % 100);
        } else if (firstWidth == 0) {
            int month = monthName();
            int day = skip(' ') ? number(2) : 0;
            skip(',');
            return skip(' ') && dateEndingInYear(month, day);
        }
        char separator = at < end ? chars[at++] : 0;
        if (separator != '-' && separator != '/' && separator != '.' && separator != ' ') {
            return false;
        }
        int second = number(2);
        boolean named = width == 0;
        second = named ? monthName() : second;
        if (!skip(separator) || (separator == ' ' && !named)) {
            return false;
        } else if (firstWidth == 4) {
            return date(first, second, number(2));
        }
        // Those who write dots all put the day first.
        dependsOnOrder = !named && separator != '.' && first != second;
        boolean monthFirst = dependsOnOrder && order == DateOrder.MONTH_FIRST;
        return firstWidth <= 2 && dateEndingInYear(monthFirst ? first : second, monthFirst ? second : first);
    }

    private boolean dateEndingInYear(int month, int day) {
        int year = number(4);
        return width == 4 && date(year, month, day);
    }

    private boolean date(int year, int month, int day) {
        int date = year * 10_000 + month * 100 + day;
        if (date != knownDate) {
            if (month < 1 || month > 12 || !YearMonth.of(year, month).isValidDay(day)) {
                return false;
            }
            knownDate = date;
            knownEpochDay = LocalDate.of(year, month, day).toEpochDay();
        }
        epochDay = knownEpochDay;
        return true;
    }

    /** The month of an English name or of its first three or more letters; 0 if there is none. */
    private int monthName() {
        int from = at;
        while (at < end && Character.isLetter(chars[at])) {
            at++;
        }
        String name = new String(chars, from, at - from).toLowerCase(Locale.ROOT);
        for (int month = 0; month < MONTHS.size() && name.length() >= 3; month++) {
            if (MONTHS.get(month).startsWith(name)) {
                return month + 1;
            }
        }
        return 0;
    }

    private boolean clock(boolean mayLackColons) {
        int hour = number(2);
        boolean colons = width > 0 && skip(':');
        if (!colons && (!mayLackColons || width != 2)) {
            return false;
        }
        int minute = number(2);
        boolean wellFormed = width == 2;
        int second = 0;
        long nanos = 0;
        if (!colons || skip(':')) {
            second = number(2);
            wellFormed &= width == 2;
            // NinjaTrader sets the fraction off by a space.
            boolean spaced = !colons && end - at > 1 && chars[at] == ' ' && Cells.isDigit(chars[at + 1]) && skip(' ');
            if (spaced || skip('.') || skip(',') || !colons) {
                nanos = fraction();
            }
        }
        if (at < end) {
            skip(' ');
            boolean afternoon = word("PM");
            if (afternoon || word("AM")) {
                wellFormed &= hour >= 1 && hour <= 12;
                hour = hour % 12 + (afternoon ? 12 : 0);
                skip(' ');
            }
            wellFormed &= at == end || zone();
        }
        return setClock(hour, minute, second, nanos) && wellFormed;
    }

    private boolean setClock(int hour, int minute, int second, long nanos) {
        hasClock = true;
        nanoOfDay = (hour * 3600L + minute * 60L + second) * Times.NANOS_PER_SECOND + nanos;
        return hour < 24 && minute < 60 && second < 60;
    }

    /** The digits after the point, in nanoseconds. Only zeros may follow the ninth. */
    private long fraction() {
        long nanos = number(9) * Values.powerOfTen(9 - width);
        fractionDigits = width;
        while (at < end && chars[at] == '0') {
            at++;
        }
        return nanos;
    }

    /** Reads the rest of the cell. Where it has both an offset and a name, the offset counts. */
    private boolean zone() {
        int from = at;
        hasOffset = offset();
        if (hasOffset && at == end) {
            return true;
        }
        at = hasOffset ? at : from;
        skip(' ');
        if (lastZoneName == null || !CharBuffer.wrap(chars, at, end - at).equals(lastZoneText)) {
            Matcher name = ZONE_NAME.matcher(new String(chars, at, end - at));
            if (!name.matches()) {
                return false;
            }
            lastZoneText = CharBuffer.wrap(name.group().toCharArray());
            lastZoneName = name.group(1);
        }
        zoneName = hasOffset ? null : lastZoneName;
        return true;
    }

    private boolean offset() {
        offsetSeconds = 0;
        if ((word("Z") || word("UTC") || word("GMT")) && (at == end || chars[at] == '[')) {
            return true;
        }
        int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
        int hours = number(2);
        boolean wellFormed = sign != 0 && width > 0 && hours <= 18;
        boolean colon = skip(':');
        int minutes = number(2);
        offsetSeconds = sign * (hours * 3600 + minutes * 60);
        return wellFormed && (width == 2 || (width == 0 && !colon)) && minutes < 60;
    }

    private int number(int maxWidth) {
        int from = at;
        int limit = Math.min(end, from + maxWidth);
        int value = 0;
        int i = from;
        for (; i < limit && Cells.isDigit(chars[i]); i++) {
            value = value * 10 + chars[i] - '0';
        }
        at = i;
        width = i - from;
        return value;
    }

    private boolean skip(char expected) {
        if (at < end && chars[at] == expected) {
            at++;
            return true;
        }
        return false;
    }

    private boolean word(String capitals) {
        for (int i = 0; i < capitals.length(); i++) {
            if (at + i == end || Character.toUpperCase(chars[at + i]) != capitals.charAt(i)) {
                return false;
            }
        }
        at += capitals.length();
        return true;
    }
}
