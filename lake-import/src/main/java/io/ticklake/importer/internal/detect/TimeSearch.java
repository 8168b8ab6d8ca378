package io.ticklake.importer.internal.detect;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.mapping.TimeFields;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DateOrder;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.importer.internal.value.TimeText;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the fields that may hold a file's time, by their names and first values. A choice between two is refused. */
final class TimeSearch {
    private static final int DAILY_ROWS = 1000;
    private static final Pattern AM_PM = Pattern.compile("(?i)[ap]m");
    private static final Pattern TWELVE_HOUR_CLOCK = Pattern.compile("(.*[ T])?(0?[1-9]|1[0-2]):\\d\\d[\\d:.,]*");
    private static final Pattern SPELLS_CLOCK = Pattern.compile(".*:.*");
    private static final Pattern STARTS_WITH_DIGIT = Pattern.compile("\\d.*");
    private static final Pattern DATE_DIGITS = Pattern.compile("(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])");
    private static final Pattern SHORT_DATE = Pattern.compile("\\d\\d?([-/.])(\\d\\d?|\\p{L}{3})\\1\\d\\d");
    private static final Pattern DIGITS = Pattern.compile("\\d{1,9}(\\.0)?");

    /** The names of a field that holds the part of a second. The groups are for ms, µs and ns. */
    private static final Pattern FRACTION = Pattern.compile(
            "(?:time|ts|update|trade)?(?:(ms|msecs?|millis?|millisec(?:ond)?s?)|(usecs?|micros?|microsec(?:ond)?s?)"
                    + "|(ns|nsecs?|nanos?|nanosec(?:ond)?s?))");

    /** What a field's first values look like. */
    private enum Shape {
        INSTANT,
        DAY,
        CLOCK,
        OTHER
    }

    private final Sample sample;
    private final List<String> names;
    private final IntPredicate eligible;
    private final Map<Integer, Shape> shapes = new HashMap<>();

    /** Only the {@code eligible} fields are candidates for the time. Its date may be in any field. */
    TimeSearch(Sample sample, IntPredicate eligible) {
        this.sample = sample;
        this.names = sample.names;
        this.eligible = eligible;
    }

    static boolean mayHoldTimes(Sample sample, int field) {
        return sample.fields.get(field).isTimestamp()
                || sample.firstValues(field).stream().anyMatch(value -> shapeOf(value, true) != Shape.OTHER);
    }

    /** The likeliest fields for the time. */
    List<Integer> candidates(String tableColumn) {
        List<Integer> found = sample.fieldsWhere(
                field -> names.get(field).equalsIgnoreCase(tableColumn) && !tableColumn.equals("ts"));
        List<IntPredicate> tiers = List.of(
                field -> Names.isPlainTime(names.get(field)) && shape(field) == Shape.INSTANT,
                field -> Names.isPlainTime(names.get(field)) && shape(field) != Shape.DAY,
                field -> shape(field) == Shape.INSTANT || shape(field) == Shape.CLOCK,
                field -> Names.suggestsTime(names.get(field)) && shape(field) == Shape.OTHER,
                field -> Names.suggestsTime(names.get(field)) && shape(field) == Shape.DAY,
                field -> shape(field) == Shape.DAY || holdsFineEpochs(field));
        for (int tier = 0; found.isEmpty() && tier < tiers.size(); tier++) {
            found = sample.fieldsWhere(
                    tiers.get(tier).and(eligible).and(field -> !Names.isContractDate(names.get(field))));
            // A folder's date is the time only if the file has none.
            if (found.size() > 1) {
                found = found.stream()
                        .filter(field -> !sample.fields.get(field).partition())
                        .toList();
            }
        }
        if (found.isEmpty()) {
            throw new InvalidInputException(
                    "no time column was found among " + String.join(", ", names) + "; name it with --time");
        }
        int time = found.get(0);
        // In a column called time or the like, values at 00:00:00 are ticks at midnight, and not dates alone.
        if (found.size() == 1
                && shape(time) == Shape.DAY
                && !(Names.isPlainTime(names.get(time)) && sample.mostlyMatches(time, SPELLS_CLOCK))) {
            requireNoTimeOfDayBeside(time);
        }
        return found;
    }

    InvalidInputException choiceAmong(List<Integer> candidates) {
        return new InvalidInputException("the time may be in " + sample.joinNames(candidates, " or ") + "; choose with "
                + options(candidates, names::get));
    }

    /** What each of the fields that make up a time is. A time of day that comes alone is given the date field. */
    TimeFields partsOf(List<Integer> fields, @Nullable TimeFormat format) {
        int last = fields.get(fields.size() - 1);
        List<Integer> rest = fields.subList(0, fields.size() - 1);
        if (!rest.isEmpty() && holdsAmPm(last)) {
            return partsOf(rest, format).withAmPm(last);
        } else if (rest.size() == 2
                ? sample.mostlyMatches(last, DIGITS)
                : rest.size() == 1 && fractionNanos(last) > 0 && !mayBeDate(rest.get(0))) {
            return partsOf(rest, format).withFraction(last, fractionNanos(last) > 0 ? fractionNanos(last) : 1_000_000);
        } else if (rest.isEmpty()) {
            boolean seeksDate =
                    (shape(last) == Shape.CLOCK || needsDate(last, format)) && !sample.settings.isOwn(Setting.DATE);
            return TimeFields.of(last).withDate(seeksDate ? date(last) : TimeFields.NONE);
        } else if (rest.size() > 1 && sample.rows.size() > 0) {
            throw new InvalidInputException(
                    "--time takes a time column, with perhaps a date before it, and after it AM or PM, or its milliseconds");
        } else if (format != null && format.hasDate() && !(format instanceof TimeFormat.Patterned)) {
            throw new InvalidInputException(format + " needs no date column; name one column with --time");
        }
        boolean swapped = shape(fields.get(0)) == Shape.CLOCK || shape(fields.get(1)) == Shape.DAY;
        return TimeFields.of(fields.get(swapped ? 0 : 1)).withDate(fields.get(swapped ? 1 : 0));
    }

    /** Whether a field holds times of day, going by its format if that is known. */
    boolean needsDate(int time, @Nullable TimeFormat format) {
        if (format != null && format.hasDate()) {
            return false;
        }
        return format instanceof TimeFormat.SinceMidnight
                || format instanceof TimeFormat.ClockDigits
                || shape(time) == Shape.CLOCK
                || shape(time) == Shape.OTHER;
    }

    boolean holdsInstants(int field) {
        return shape(field) == Shape.INSTANT;
    }

    /** The other fields that hold whole instants. */
    List<Integer> instantsBeside(int time) {
        return sample.fieldsWhere(field -> field != time
                && eligible.test(field)
                && !Names.isContractDate(names.get(field))
                && shape(field) == Shape.INSTANT);
    }

    /** The field with the date of a time of day, or {@link TimeFields#NONE}. */
    private int date(int time) {
        List<Integer> found = sample.fieldsWhere(field -> field != time && mayBeDate(field));
        List<Integer> plain = found.stream()
                .filter(field -> Names.key(names.get(field)).equals("date"))
                .toList();
        if (plain.size() == 1 && found.stream().allMatch(field -> isSameDate(field, plain.get(0)))) {
            return plain.get(0);
        } else if (found.size() > 1) {
            throw new InvalidInputException("the date may be in " + sample.joinNames(found, " or ") + "; choose with "
                    + options(found, field -> names.get(field) + "," + names.get(time)));
        }
        return found.isEmpty() ? TimeFields.NONE : found.get(0);
    }

    /** The field whose name says that it holds the part of a second, or {@link TimeFields#NONE}. */
    int fraction(int time) {
        List<Integer> found = sample.fieldsWhere(field -> field != time
                && eligible.test(field)
                && fractionNanos(field) > 0
                && sample.firstValues(field).stream()
                        .allMatch(value -> DIGITS.matcher(value).matches()
                                && Double.parseDouble(value) * (double) fractionNanos(field) < 1e9));
        return found.size() == 1 && !sample.firstValues(found.get(0)).isEmpty() ? found.get(0) : TimeFields.NONE;
    }

    /** The unit that a field's name gives its part of a second, or 0. */
    long fractionNanos(int field) {
        Matcher unit = FRACTION.matcher(Names.key(names.get(field)));
        return !unit.matches() ? 0 : unit.group(1) != null ? 1_000_000 : unit.group(2) != null ? 1000 : 1;
    }

    private boolean holdsAmPm(int field) {
        return sample.mostlyMatches(field, AM_PM);
    }

    /** AM and PM may also name a session or a settlement, so they are joined to a time only on request. */
    void requireNoAmPmBeside(TimeFields found) {
        if (!sample.mostlyMatches(found.time(), TWELVE_HOUR_CLOCK)) {
            return;
        }
        List<Integer> amPms = sample.fieldsWhere(field -> eligible.test(field)
                && holdsAmPm(field)
                && sample.settings.get(Setting.TYPE, names.get(field)).isEmpty());
        if (!amPms.isEmpty()) {
            String amPm = names.get(amPms.get(0));
            throw new InvalidInputException("column '" + amPm + "' holds AM or PM; give "
                    + Setting.TIME.with(sample.joinNames(found.all(), ",") + "," + amPm)
                    + " if that belongs to the time, or else " + Setting.TYPE.with(amPm + "=string"));
        }
    }

    private Shape shape(int field) {
        return shapes.computeIfAbsent(field, this::usualShape);
    }

    /** A date alone is the time of daily rows, but not if some column of unknown use may count from midnight. */
    private void requireNoTimeOfDayBeside(int day) {
        List<Integer> rivals = sample.fieldsWhere(field -> field != day
                && eligible.test(field)
                && !sample.fields.get(field).partition()
                && shape(field) == Shape.OTHER
                && !Names.isAmount(names.get(field))
                && !Names.isLabel(names.get(field))
                && !Names.suggestsSymbol(names.get(field))
                && sample.mostlyMatches(field, STARTS_WITH_DIGIT));
        if (!rivals.isEmpty() && !isOneRowADay(day)) {
            throw new InvalidInputException(names.get(day) + " has no time of day, which may be in "
                    + sample.joinNames(rivals, " or ") + "; give "
                    + options(rivals, field -> names.get(day) + "," + names.get(field)) + ", or "
                    + Setting.TIME.with(names.get(day)) + " if there is none");
        }
    }

    /** Whether a few rows, or any number of bars, all differ in their date or their symbol. */
    private boolean isOneRowADay(int day) {
        List<Integer> identifying = sample.fieldsWhere(field -> field == day || mayBeSymbol(field));
        int rows = Math.min(sample.rows.size(), DAILY_ROWS);
        long distinct = IntStream.range(0, rows)
                .mapToObj(sample.symbolsOf(new SymbolMapping.Fields(identifying)))
                .distinct()
                .count();
        return distinct == rows && (rows > 2 || names.stream().anyMatch(BarFields::isClosingPrice));
    }

    private boolean mayBeSymbol(int field) {
        return Names.suggestsSymbol(names.get(field))
                || sample.settings.list(Setting.SYMBOL_COLUMN).stream()
                        .flatMap(List::stream)
                        .anyMatch(name -> Names.matches(name, names.get(field)));
    }

    /** Whether a field holds epoch milliseconds or finer. Under any name but an id's, so many digits are a time. */
    private boolean holdsFineEpochs(int field) {
        List<String> values = sample.firstValues(field);
        return !values.isEmpty()
                && !Names.isId(names.get(field))
                && !Names.isAmount(names.get(field))
                && values.stream()
                        .allMatch(value -> value.matches("\\d{13,}") && TimeFormatDetector.isEpochCount(value));
    }

    private boolean mayBeDate(int field) {
        String name = names.get(field);
        boolean dated = shape(field) == Shape.DAY
                || sample.mostlyMatches(field, SHORT_DATE)
                || (sample.mostlyMatches(field, DATE_DIGITS) && !Names.isAmount(name) && !Names.isId(name));
        return Names.key(name).equals("date")
                || (dated && !Names.isContractDate(name) && !Names.key(name).startsWith("settl"));
    }

    private boolean isSameDate(int one, int other) {
        Function<Integer, List<String>> digits = field -> sample.values(field, Integer.MAX_VALUE).stream()
                .map(date -> date.replaceAll("\\D", ""))
                .toList();
        return one == other || digits.apply(one).equals(digits.apply(other));
    }

    private Shape usualShape(int field) {
        if (sample.fields.get(field).isTimestamp() && sample.rows.size() == 0) {
            return Shape.INSTANT;
        }
        boolean timeName = Names.suggestsTime(names.get(field));
        List<Shape> seen = sample.firstValues(field).stream()
                .map(value -> shapeOf(value, timeName))
                .toList();
        return Arrays.stream(Shape.values())
                .filter(seen::contains)
                .max(Comparator.comparingInt(shape -> Collections.frequency(seen, shape)))
                .orElse(Shape.OTHER);
    }

    /** Bare digits are a time only under a name that says so. */
    private static Shape shapeOf(String value, boolean timeName) {
        if (timeName && TimeFormatDetector.isEpochCount(value)) {
            return Shape.INSTANT;
        }
        for (DateOrder order : DateOrder.values()) {
            TimeText text = new TimeText(order);
            if (text.read(Cells.of(value)) && (timeName || !value.chars().allMatch(Character::isDigit))) {
                return !text.hasDate ? Shape.CLOCK : text.nanoOfDay == 0 ? Shape.DAY : Shape.INSTANT;
            }
        }
        return Shape.OTHER;
    }

    private static String options(List<Integer> fields, IntFunction<String> value) {
        return fields.stream()
                .map(field -> Setting.TIME.with(value.apply(field)))
                .collect(Collectors.joining(" or "));
    }
}
