package io.ticklake.importer.internal.map;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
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
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a file keeps its time, and how it spells it.
 *
 * @param date the field with the date if that stands apart, or else -1
 */
record TimeColumns(int date, int time, TimeFormat format) {
    private static final int SAMPLE_VALUES = 50;

    /** What a field's first values look like. */
    private enum Shape {
        INSTANT,
        DAY,
        CLOCK,
        OTHER
    }

    /** Follows the settings as far as they go, then names and values; refuses where that leaves a choice. */
    static TimeColumns find(List<Field> fields, RawRows sample, Settings settings, String tableColumn) {
        Choice choice = new Choice(fields, sample);
        List<Integer> given = choice.given(settings);
        TimeFormat format = settings.timeFormat().orElse(null);
        int time;
        int date;
        if (given.size() == 2) {
            boolean swapped = choice.shape(given.get(0)) == Shape.CLOCK || choice.shape(given.get(1)) == Shape.DAY;
            date = given.get(swapped ? 1 : 0);
            time = given.get(swapped ? 0 : 1);
        } else {
            time = given.isEmpty() ? choice.time(tableColumn) : given.get(0);
            date = needsDate(choice.shape(time), format) && !settings.isOwn("date") ? choice.date(time) : -1;
        }
        return new TimeColumns(date, time, format != null ? format : guessFormat(sample, date, time));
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

    private static TimeFormat.@Nullable Count epochCount(String value) {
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

    /** The search among one file's fields. */
    private static final class Choice {
        private final List<Field> fields;
        private final List<String> names;
        private final RawRows sample;
        private final Map<Integer, Shape> shapes = new HashMap<>();

        Choice(List<Field> fields, RawRows sample) {
            this.fields = fields;
            this.names = fields.stream().map(Field::name).toList();
            this.sample = sample;
        }

        List<Integer> given(Settings settings) {
            for (List<String> columns : settings.choices("time")) {
                List<Integer> found =
                        columns.stream().map(name -> Names.indexOf(names, name)).toList();
                if (found.size() > 2) {
                    throw new InvalidInputException("--time takes one column, or a date and a time column");
                } else if (!found.contains(-1)) {
                    return found;
                }
            }
            if (settings.isOwn("time")) {
                throw Reading.unknownColumn("--time", settings.text("time").orElseThrow(), names);
            }
            return List.of();
        }

        int time(String tableColumn) {
            List<Integer> found =
                    where(field -> names.get(field).equalsIgnoreCase(tableColumn) && !tableColumn.equals("ts"));
            List<IntPredicate> tiers = List.of(
                    field -> Names.isTheTime(names.get(field)) && shape(field) == Shape.INSTANT,
                    field -> Names.isTheTime(names.get(field)) && shape(field) != Shape.DAY,
                    field -> shape(field) == Shape.INSTANT || shape(field) == Shape.CLOCK,
                    field -> Names.suggestsTime(names.get(field)) && shape(field) == Shape.OTHER,
                    field -> shape(field) == Shape.DAY);
            for (int tier = 0; found.isEmpty() && tier < tiers.size(); tier++) {
                found = where(tiers.get(tier));
            }
            if (found.isEmpty()) {
                throw new InvalidInputException(
                        "no time column was found among " + String.join(", ", names) + "; name it with --time");
            }
            return sole(prefer(found, field -> Names.suggestsTime(names.get(field))), "time", "--time COL");
        }

        int date(int time) {
            List<Integer> found =
                    where(field -> field != time && Names.key(names.get(field)).equals("date"));
            found = found.isEmpty() ? where(field -> field != time && shape(field) == Shape.DAY) : found;
            return found.isEmpty() ? -1 : sole(found, "date", "--time DATE," + names.get(time) + " or give --date");
        }

        Shape shape(int field) {
            return shapes.computeIfAbsent(field, this::usualShape);
        }

        private Shape usualShape(int field) {
            ColumnType type = fields.get(field).type();
            if (type != null && type.isTimestamp() && sample.size() == 0) {
                return Shape.INSTANT;
            }
            boolean timeName = Names.suggestsTime(names.get(field));
            List<Shape> seen = firstValues(sample, field).stream()
                    .map(value -> shapeOf(value, timeName))
                    .toList();
            return Arrays.stream(Shape.values())
                    .filter(seen::contains)
                    .max(Comparator.comparingInt(shape -> Collections.frequency(seen, shape)))
                    .orElse(Shape.OTHER);
        }

        /** Bare digits are a time only under a name that says so. */
        private static Shape shapeOf(String value, boolean timeName) {
            if (timeName && epochCount(value) != null) {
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

        private List<Integer> where(IntPredicate test) {
            return IntStream.range(0, names.size()).filter(test).boxed().toList();
        }

        private static List<Integer> prefer(List<Integer> found, IntPredicate test) {
            List<Integer> preferred = found.stream().filter(test::test).toList();
            return preferred.isEmpty() ? found : preferred;
        }

        private int sole(List<Integer> found, String role, String option) {
            if (found.size() > 1) {
                throw new InvalidInputException("the " + role + " may be in "
                        + found.stream().map(names::get).collect(Collectors.joining(" or ")) + "; choose with "
                        + option);
            }
            return found.get(0);
        }
    }
}
