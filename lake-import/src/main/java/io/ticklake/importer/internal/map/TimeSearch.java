package io.ticklake.importer.internal.map;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.source.Field;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.source.RawRows;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.importer.internal.value.TimeText.DateOrder;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Finds the fields that may hold a file's time, by their names and first values. A choice between two is refused. */
final class TimeSearch {
    private static final Pattern HALF_OF_DAY = Pattern.compile("(?i)[ap]m");
    private static final Pattern TWELVE_HOUR_CLOCK = Pattern.compile("(.*[ T])?(0?[1-9]|1[0-2]):\\d\\d[\\d:.,]*");
    private static final Pattern SPELLS_CLOCK = Pattern.compile(".*:.*");
    private static final Pattern STARTS_WITH_DIGIT = Pattern.compile("\\d.*");

    /** What a field's first values look like. */
    enum Shape {
        INSTANT,
        DAY,
        CLOCK,
        OTHER
    }

    private final List<Field> fields;
    private final List<String> names;
    private final RawRows sample;
    private final Map<Integer, Shape> shapes = new HashMap<>();

    TimeSearch(List<Field> fields, RawRows sample) {
        this.fields = fields;
        this.names = fields.stream().map(Field::name).toList();
        this.sample = sample;
    }

    List<Integer> given(Settings settings) {
        for (List<String> columns : settings.choices("time")) {
            List<Integer> found =
                    columns.stream().map(name -> Names.indexOf(names, name)).toList();
            if (!found.contains(-1)) {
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
                field -> Names.suggestsTime(names.get(field)) && shape(field) == Shape.DAY);
        for (int tier = 0; found.isEmpty() && tier < tiers.size(); tier++) {
            found = where(tiers.get(tier).and(field -> !Names.isTerm(names.get(field))));
        }
        if (found.isEmpty()) {
            throw new InvalidInputException(
                    "no time column was found among " + String.join(", ", names) + "; name it with --time");
        }
        int time = sole(found, "time", "--time COL");
        // Under the plainest of names, 00:00:00 is the time of the first ticks.
        if (shape(time) == Shape.DAY && !(Names.isTheTime(names.get(time)) && holds(time, SPELLS_CLOCK))) {
            requireNoTimeOfDayBeside(time);
        }
        return time;
    }

    /** A date alone is the time of daily rows, but not if some column of unknown use may count from midnight. */
    private void requireNoTimeOfDayBeside(int day) {
        List<Integer> rivals = where(field -> field != day
                && shape(field) == Shape.OTHER
                && !Names.isAmount(names.get(field))
                && !Names.isLabel(names.get(field))
                && Names.symbolRank(names.get(field)) == Integer.MAX_VALUE
                && holds(field, STARTS_WITH_DIGIT));
        if (!rivals.isEmpty()) {
            throw new InvalidInputException(names.get(day) + " has no time of day, which may be in " + spell(rivals)
                    + "; give --time " + names.get(day) + ",COL with a --time-format such as midnight-ms or clock, "
                    + "or --time " + names.get(day) + " if there is none");
        }
    }

    /** AM and PM may also name a session or a settlement, so they are joined to a time only on request. */
    void requireNoHalfBeside(TimeColumns found, Settings settings) {
        if (!holds(found.time(), TWELVE_HOUR_CLOCK)) {
            return;
        }
        List<Integer> halves = where(field -> holdsHalves(field) && !settings.hasOwnType(names.get(field)));
        if (!halves.isEmpty()) {
            String half = names.get(halves.get(0));
            throw new InvalidInputException("column '" + half + "' holds AM or PM; give --time "
                    + found.spell(fields, ",") + "," + half + " if that belongs to the time, or else --type "
                    + half + "=string");
        }
    }

    boolean holdsHalves(int field) {
        return holds(field, HALF_OF_DAY);
    }

    /** Whether a field has values, and most are spelled so. A trailer may be among them. */
    private boolean holds(int field, Pattern spelling) {
        List<String> values = TimeColumns.firstValues(sample, field);
        return values.stream().filter(spelling.asMatchPredicate()).count() * 2 > values.size();
    }

    int date(int time) {
        List<Integer> found =
                where(field -> field != time && Names.key(names.get(field)).equals("date"));
        found = found.isEmpty()
                ? where(field -> field != time && shape(field) == Shape.DAY && mayBeTradingDay(field))
                : found;
        return found.isEmpty() ? -1 : sole(found, "date", "--time DATE," + names.get(time) + " or give --date");
    }

    private boolean mayBeTradingDay(int field) {
        return !Names.isTerm(names.get(field)) && !Names.key(names.get(field)).startsWith("settl");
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
        List<Shape> seen = TimeColumns.firstValues(sample, field).stream()
                .map(value -> shapeOf(value, timeName))
                .toList();
        return Arrays.stream(Shape.values())
                .filter(seen::contains)
                .max(Comparator.comparingInt(shape -> Collections.frequency(seen, shape)))
                .orElse(Shape.OTHER);
    }

    /** Bare digits are a time only under a name that says so. */
    private static Shape shapeOf(String value, boolean timeName) {
        if (timeName && TimeColumns.epochCount(value) != null) {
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

    private String spell(List<Integer> found) {
        return found.stream().map(names::get).collect(Collectors.joining(" or "));
    }

    private int sole(List<Integer> found, String role, String option) {
        if (found.size() > 1) {
            throw new InvalidInputException("the " + role + " may be in " + spell(found) + "; choose with " + option);
        }
        return found.get(0);
    }
}
