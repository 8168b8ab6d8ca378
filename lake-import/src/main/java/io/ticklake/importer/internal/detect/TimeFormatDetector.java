package io.ticklake.importer.internal.detect;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DateOrder;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.internal.batch.Values;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Tells from a field's first values how it spells times. */
final class TimeFormatDetector {
    private static final Pattern CLOCK_DIGITS = Pattern.compile("(\\d{1,15})([.,]\\d+)?");

    private static final Pattern TOO_MANY_DIGITS = Pattern.compile("-?\\d{19,}");

    private static final Pattern YEAR_LAST = Pattern.compile("\\d\\d?[-/]\\d\\d?[-/].*");

    /** HHmmss, and with a fraction of milliseconds, microseconds or nanoseconds. */
    private static final List<Integer> USUAL_WIDTHS = List.of(6, 9, 12, 15);

    private static final int HOURS_AND_MINUTES = 4;

    private TimeFormatDetector() {}

    static boolean isEpochCount(String value) {
        NumberText number = new NumberText(DecimalMark.UNDECIDED);
        return value.indexOf(':') < 0
                && number.read(Cells.of(value))
                && TimeFormat.Epoch.unitOf(number.magnitude()) != null;
    }

    /** The format of a field that has its own date. */
    static TimeFormat ofInstants(Sample sample, int field) {
        // A column of placeholders for null, such as the largest long, is one of epoch counts.
        boolean placeholders = sample.mostlyMatches(field, TOO_MANY_DIGITS)
                && sample.settings.get(Setting.NULL, sample.names.get(field)).isPresent();
        return placeholders || sample.firstValues(field).stream().anyMatch(TimeFormatDetector::isEpochCount)
                ? new TimeFormat.Epoch(null)
                : new TimeFormat.Spelled(null);
    }

    /** The format of a time of day. Digits are a clock only if they cannot well be a count since midnight. */
    static TimeFormat ofTimeOfDay(Sample sample, int field) {
        List<String> digits = digitsOf(sample, field);
        if (!sample.mostlyMatches(field, CLOCK_DIGITS)) {
            return new TimeFormat.Spelled(null);
        }
        List<TimeFormat> fitting = new ArrayList<>(clocksThatFit(digits));
        double largest = digits.stream()
                .mapToDouble(value -> Double.parseDouble(whole(value)))
                .max()
                .orElse(0);
        for (TimeFormat.Unit unit : TimeFormat.Unit.values()) {
            double hours = largest * (double) Values.powerOfTen(unit.places) / 3600e9;
            // A file whose first rows all lie in the first minutes of a day gets its finer unit by --time-format.
            if (hours < 24 && (hours > 0.5 || fitting.isEmpty()) && !isPadded(digits)) {
                fitting.add(new TimeFormat.SinceMidnight(unit));
            }
        }
        if (fitting.size() == 1 && fitting.get(0) instanceof TimeFormat.ClockDigits) {
            return fitting.get(0);
        }
        throw unclear(sample, field, fitting);
    }

    /** How many digits a clock has whose leading zeros may be missing. */
    static TimeFormat ofClock(Sample sample, int field) {
        List<TimeFormat> fitting = clocksThatFit(digitsOf(sample, field));
        if (fitting.size() > 1) {
            throw unclear(sample, field, fitting);
        }
        return fitting.isEmpty() ? new TimeFormat.ClockDigits(TimeFormat.ClockDigits.ANY_WIDTH) : fitting.get(0);
    }

    /** Day first or month first, if the dates that can be read in only one way all agree. */
    static Optional<DateOrder> orderShown(Sample sample, int field) {
        if (sample.fields.get(field).isTimestamp()
                || sample.firstValues(field).stream().noneMatch(YEAR_LAST.asMatchPredicate())) {
            return Optional.empty();
        }
        TimeText dayFirst = new TimeText(DateOrder.DAY_FIRST);
        TimeText monthFirst = new TimeText(DateOrder.MONTH_FIRST);
        Set<DateOrder> shown = EnumSet.noneOf(DateOrder.class);
        Cells cells = sample.rows.text(field);
        for (int row = 0; row < sample.rows.size(); row++) {
            boolean readsDayFirst = cells.moveTo(row) && dayFirst.read(cells);
            if (dayFirst.dependsOnOrder && readsDayFirst != monthFirst.read(cells)) {
                shown.add(readsDayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST);
            }
        }
        return shown.size() == 1 ? shown.stream().findFirst() : Optional.empty();
    }

    private static List<TimeFormat> clocksThatFit(List<String> digits) {
        IntSummaryStatistics lengths =
                digits.stream().mapToInt(value -> whole(value).length()).summaryStatistics();
        int longest = lengths.getMax();
        List<Integer> widths = new ArrayList<>();
        if (digits.isEmpty()) {
            return List.of();
        } else if (isPadded(digits)) {
            widths.add(longest == HOURS_AND_MINUTES ? longest : TimeFormat.ClockDigits.ANY_WIDTH);
        } else if (lengths.getMin() == HOURS_AND_MINUTES && longest == HOURS_AND_MINUTES) {
            widths.add(longest);
        } else {
            if (longest <= HOURS_AND_MINUTES || (longest > USUAL_WIDTHS.get(0) && lengths.getMin() == longest)) {
                widths.add(Math.max(longest, HOURS_AND_MINUTES));
            }
            widths.add(USUAL_WIDTHS.stream()
                    .filter(width -> width >= longest)
                    .findFirst()
                    .orElseThrow());
        }
        TimeText text = new TimeText(DateOrder.DAY_FIRST);
        return widths.stream()
                .distinct()
                // A few bad values are bad rows, and no reason for another reading.
                .filter(width -> digits.stream()
                                        .filter(value -> !text.readClock(Cells.of(value), width))
                                        .count()
                                * 100
                        <= digits.size())
                .<TimeFormat>map(TimeFormat.ClockDigits::new)
                .toList();
    }

    private static boolean isPadded(List<String> digits) {
        return digits.stream()
                .anyMatch(value -> value.startsWith("0") && whole(value).length() > 1);
    }

    private static List<String> digitsOf(Sample sample, int field) {
        return sample.values(field, Integer.MAX_VALUE).stream()
                .filter(CLOCK_DIGITS.asMatchPredicate())
                .toList();
    }

    private static String whole(String digits) {
        int mark = Math.max(digits.indexOf('.'), digits.indexOf(','));
        return mark < 0 ? digits : digits.substring(0, mark);
    }

    private static InvalidInputException unclear(Sample sample, int field, List<TimeFormat> fitting) {
        return new InvalidInputException("column '" + sample.names.get(field) + "' has times of day such as '"
                + sample.firstValues(field).get(0) + "', whose digits do not show their meaning; give "
                + (fitting.isEmpty()
                        ? "--time-format (" + TimeFormat.CHOICES + ")"
                        : fitting.stream().map(Setting.TIME_FORMAT::with).collect(Collectors.joining(" or "))));
    }
}
