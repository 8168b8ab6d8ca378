package io.ticklake.importer.internal.map;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.map.TimeSearch.Shape;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.NumberText;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.importer.internal.value.TimeText.DateOrder;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a file keeps its time, and how it spells it.
 *
 * @param date the field with the date if that stands apart, or else -1
 * @param half the field with AM or PM if that stands apart, or else -1
 */
record TimeColumns(int date, int time, int half, TimeFormat format) {
    private static final int SAMPLE_VALUES = 50;

    /** Follows the settings as far as they go, then names and values; refuses where that leaves a choice. */
    static TimeColumns find(
            List<Field> fields, RawRows sample, Settings settings, String tableColumn, List<String> notes) {
        TimeSearch search = new TimeSearch(fields, sample);
        List<Integer> given = new ArrayList<>(search.given(settings));
        int half = given.size() > 1 && search.holdsHalves(given.get(given.size() - 1))
                ? given.remove(given.size() - 1)
                : -1;
        TimeFormat format = settings.timeFormat().orElse(null);
        int time;
        int date;
        if (given.size() > 2 && sample.size() > 0) {
            throw new InvalidInputException(
                    "--time takes a time column, with perhaps a date before it and AM or PM after it");
        } else if (given.size() > 1 && format instanceof TimeFormat.Count count && !count.sinceMidnight()) {
            throw new InvalidInputException(format + " needs no date column; name one column with --time");
        } else if (given.size() > 1) {
            boolean swapped = search.shape(given.get(0)) == Shape.CLOCK || search.shape(given.get(1)) == Shape.DAY;
            date = given.get(swapped ? 1 : 0);
            time = given.get(swapped ? 0 : 1);
        } else {
            time = given.isEmpty() ? search.time(tableColumn) : given.get(0);
            date = needsDate(search.shape(time), format) && !settings.isOwn("date") ? search.date(time) : -1;
        }
        TimeColumns found =
                new TimeColumns(date, time, half, format != null ? format : guessFormat(sample, date, time));
        if (half < 0) {
            search.requireNoHalfBeside(found, settings);
        }
        boolean plain = (!given.isEmpty() || Names.suggestsTime(fields.get(time).name()))
                && (date < 0
                        || given.size() > 1
                        || Names.key(fields.get(date).name()).equals("date"));
        if (!plain) {
            notes.add("The time was taken from " + found.spell(fields, " and ") + "; --time chooses other columns");
        }
        return found;
    }

    boolean has(int field) {
        return field == date || field == time || field == half;
    }

    /** The names of the fields. */
    String spell(List<Field> fields, String separator) {
        return IntStream.of(date, time, half)
                .filter(field -> field >= 0)
                .mapToObj(field -> fields.get(field).name())
                .collect(Collectors.joining(separator));
    }

    /** An epoch unit from the size of the numbers, or else text, with the day or month first if some date shows which. */
    static TimeFormat guessFormat(RawRows sample, int date, int time) {
        TimeFormat.Count count = date >= 0
                ? null
                : firstValues(sample, time).stream()
                        .flatMap(value -> Stream.ofNullable(epochCount(value)))
                        .collect(Collectors.groupingBy(Function.identity(), LinkedHashMap::new, Collectors.counting()))
                        .entrySet()
                        .stream()
                        .max(Map.Entry.comparingByValue())
                        .map(Map.Entry::getKey)
                        .orElse(null);
        if (count != null) {
            return count;
        }
        TimeText dayFirst = new TimeText(DateOrder.DAY_FIRST);
        TimeText monthFirst = new TimeText(DateOrder.MONTH_FIRST);
        Cells cells = sample.text(date >= 0 ? date : time);
        Set<DateOrder> shown = new HashSet<>();
        for (int row = 0; row < sample.size(); row++) {
            boolean readsDayFirst = cells.moveTo(row) && dayFirst.read(cells);
            if (dayFirst.dependsOnOrder && readsDayFirst != monthFirst.read(cells)) {
                shown.add(readsDayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST);
            }
        }
        return new TimeFormat.Spelled(shown.size() == 1 ? shown.iterator().next() : null);
    }

    private static boolean needsDate(Shape shape, @Nullable TimeFormat format) {
        if (format instanceof TimeFormat.Count count) {
            return count.sinceMidnight();
        }
        return format instanceof TimeFormat.ClockDigits
                || shape == Shape.CLOCK
                || (shape == Shape.OTHER && !(format instanceof TimeFormat.Patterned whole && whole.hasDate()));
    }

    static TimeFormat.@Nullable Count epochCount(String value) {
        NumberText number = new NumberText(DecimalMark.OPEN);
        return number.read(Cells.of(value)) && number.isFinite()
                ? TimeFormat.Count.guess(number.toBigDecimal().doubleValue())
                : null;
    }

    static List<String> firstValues(RawRows sample, int field) {
        List<String> values = new ArrayList<>();
        Cells cells = sample.text(field);
        for (int row = 0; row < sample.size() && values.size() < SAMPLE_VALUES; row++) {
            if (cells.moveTo(row) && !cells.isNullWord()) {
                values.add(cells.toString());
            }
        }
        return values;
    }
}
