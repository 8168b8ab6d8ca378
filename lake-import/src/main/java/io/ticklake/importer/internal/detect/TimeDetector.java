package io.ticklake.importer.internal.detect;

import io.ticklake.ColumnType;
import io.ticklake.TableSpec;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.TimeFields;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.mapping.TimeRules;
import io.ticklake.importer.internal.setting.NamePattern;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.DateOrder;
import io.ticklake.importer.internal.value.DecimalMark;
import io.ticklake.importer.internal.value.LineOrder;
import io.ticklake.importer.internal.value.TimeFormat;
import io.ticklake.internal.Times;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds where a file keeps its times and how it spells them: by the settings, and then by names and values. */
final class TimeDetector {
    private static final int NONE = TimeFields.NONE;
    private static final Pattern TRADING_DATE = Pattern.compile("(trad(e|ing)|business|session)(day|date)");

    private final Sample sample;
    private final Settings settings;
    private final String tableColumn;
    private final IntPredicate eligible;
    private final TimeSearch search;
    private final ZoneDetector zones;

    /** Only {@code eligible} fields may be the time. The others fill ordinary columns of the table. */
    TimeDetector(Sample sample, TableSpec table, IntPredicate eligible) {
        this.sample = sample;
        this.settings = sample.settings;
        this.tableColumn = table.timeColumn();
        this.eligible = eligible;
        this.search = new TimeSearch(
                sample,
                eligible.and(
                        field -> !Names.isReferenceData(sample.fields.get(field).name())));
        this.zones = new ZoneDetector(sample, table.session());
    }

    /** The ticks' own time. */
    TimeMapping tickTime() {
        List<Integer> given = givenFields();
        // A remembered format is that of the remembered fields.
        TimeFormat format =
                settings.isRemembered(Setting.TIME_FORMAT) && given.stream().noneMatch(sample::isRememberedTime)
                        ? null
                        : settings.get(Setting.TIME_FORMAT).orElse(null);
        TimeMapping found = given.isEmpty() ? searched(format) : spelled(search.partsOf(given, format), format);
        List<Integer> fields = found.fields().all();
        if (found.fields().amPm() == NONE) {
            search.requireNoAmPmBeside(found.fields());
        }
        if (given.isEmpty()) {
            requireSameAsBefore(found.fields());
        }
        if (given.size() < fields.size() && !isPlain(fields)) {
            sample.notes.add(
                    "The time was taken from " + sample.joinNames(fields, " and ") + "; --time chooses other columns");
        }
        if (found.fields().date() == NONE
                && hasDateApart(found)
                && found.fixedDate() != null
                && settings.text(Setting.DATE).isEmpty()) {
            sample.notes.add("The date was taken from the file's name; --date gives another");
        }
        return found.zoned(zones.zoningOf(found, true));
    }

    /** A date or a time in another column. It follows the tick's order of day and month unless it shows its own. */
    TimeMapping otherTime(int field, TimeMapping tick, ColumnType type) {
        DateOrder order = TimeFormatDetector.orderShown(sample, field).orElse(tick.order());
        TimeMapping time = mapping(TimeFields.of(field), TimeFormatDetector.ofInstants(sample, field), order);
        return type.isTimestamp() ? time.zoned(zones.zoningOf(time, false)) : time;
    }

    TimeRules rulesOf(TimeMapping time, @Nullable LineOrder order) {
        int date = time.fields().date();
        return new TimeRules(
                hasDateApart(time),
                date != NONE
                        && TRADING_DATE
                                .matcher(Names.key(sample.names.get(date)))
                                .matches(),
                settings.get(Setting.DATE_IS).orElse(null),
                order,
                settings.isOwn(Setting.ZONE)
                        ? null
                        : settings.get(Setting.CLOSED).orElse(null));
    }

    /** Those that a setting names, or else the one that an export declares. */
    private List<Integer> givenFields() {
        List<Integer> chosen = sample.chosen(Setting.TIME, eligible);
        int declared = sample.facts.isPresent()
                ? sample.names.indexOf(sample.facts.get().timeColumn())
                : NONE;
        return chosen.isEmpty() && declared != NONE ? List.of(declared) : chosen;
    }

    /** Finds the time by names and values. Of two fields that agree it takes the finer, and it adds a field of milliseconds. */
    private TimeMapping searched(@Nullable TimeFormat format) {
        List<Integer> candidates = search.candidates(tableColumn);
        if (candidates.size() > 1) {
            return finestOf(candidates, format);
        }
        int time = candidates.get(0);
        TimeMapping found = spelled(search.partsOf(candidates, format), format);
        // A field that bears the table's own name for the time is meant as that.
        boolean settled = format != null || sample.names.get(time).equals(tableColumn);
        for (int rival : settled ? List.<Integer>of() : search.instantsBeside(time)) {
            TimeMapping other = spelled(TimeFields.of(rival), null);
            found = new SampleTimes(sample, other).refines(new SampleTimes(sample, found)) ? other : found;
        }
        int fraction = found.field() == time ? search.fraction(time) : NONE;
        return fraction != NONE && new SampleTimes(sample, found).resolution() >= Times.NANOS_PER_SECOND
                ? spelled(found.fields().withFraction(fraction, search.fractionNanos(fraction)), format)
                : found;
    }

    /** The one field that has all the others' times, with more digits. */
    private TimeMapping finestOf(List<Integer> candidates, @Nullable TimeFormat format) {
        if (format != null || !candidates.stream().allMatch(search::holdsInstants)) {
            throw search.choiceAmong(candidates);
        }
        List<TimeMapping> mappings = candidates.stream()
                .map(field -> spelled(TimeFields.of(field), null))
                .toList();
        List<SampleTimes> times = mappings.stream()
                .map(mapping -> new SampleTimes(sample, mapping))
                .toList();
        return IntStream.range(0, times.size())
                .filter(i -> times.stream().filter(times.get(i)::refines).count() == times.size() - 1)
                .mapToObj(mappings::get)
                .findFirst()
                .orElseThrow(() -> search.choiceAmong(candidates));
    }

    private boolean hasDateApart(TimeMapping time) {
        return !sample.fields.get(time.field()).isTimestamp()
                && (time.fields().date() != NONE || search.needsDate(time.field(), time.format()));
    }

    private TimeMapping spelled(TimeFields fields, @Nullable TimeFormat given) {
        int dated = fields.date() != NONE ? fields.date() : fields.time();
        return mapping(fields, formatOf(fields, given), orderOf(dated, given));
    }

    private TimeFormat formatOf(TimeFields fields, @Nullable TimeFormat given) {
        int time = fields.time();
        if (sample.fields.get(time).isTimestamp()) {
            return new TimeFormat.Spelled(null);
        } else if (given instanceof TimeFormat.ClockDigits clock && clock.width() == TimeFormat.ClockDigits.ANY_WIDTH) {
            return TimeFormatDetector.ofClock(sample, time);
        } else if (given != null && !(given instanceof TimeFormat.Spelled)) {
            return given;
        }
        TimeFormat whole = TimeFormatDetector.ofInstants(sample, time);
        boolean timeOfDay = fields.date() != NONE || (fixedDate() != null && search.needsDate(time, whole));
        return timeOfDay ? TimeFormatDetector.ofTimeOfDay(sample, time) : whole;
    }

    /**
     * The order that the user gives; else what the dates show; else the preset's, or the order of the table's earlier
     * files.
     */
    private @Nullable DateOrder orderOf(int field, @Nullable TimeFormat format) {
        DateOrder inFormat = format instanceof TimeFormat.Spelled spelled ? spelled.order() : null;
        Optional<DateOrder> set = settings.get(Setting.DATE_ORDER);
        if (settings.isOwn(Setting.DATE_ORDER)) {
            return set.orElseThrow();
        } else if (inFormat != null && settings.isOwn(Setting.TIME_FORMAT)) {
            return inFormat;
        }
        return TimeFormatDetector.orderShown(sample, field).orElse(set.orElse(inFormat));
    }

    private TimeMapping mapping(TimeFields fields, TimeFormat format, @Nullable DateOrder order) {
        DecimalMark mark = sample.source.decimalMark(field -> field == fields.time());
        return new TimeMapping(fields, format, order, mark, fixedDate(), zones.undecided());
    }

    private @Nullable LocalDate fixedDate() {
        Optional<LocalDate> given = settings.get(Setting.DATE);
        NamePattern.Match match = settings.named(sample.path).orElse(null);
        if (given.isPresent()) {
            return given.get();
        } else if (match != null && match.date() != null) {
            return match.date();
        }
        List<LocalDate> inName = NamePattern.datesIn(sample.path);
        return inName.size() == 1 ? inName.get(0) : null;
    }

    /**
     * Refuses a time from other fields than the mapping's, lest an exchange's time and a time of receipt end up in one column.
     * Plain names such as {@code time} and {@code timestamp} may stand for each other.
     */
    private void requireSameAsBefore(TimeFields found) {
        List<List<String>> expected = settings.list(Setting.TIME);
        boolean bothPlain = isPlain(found.all())
                && expected.stream().anyMatch(choice -> choice.stream().allMatch(TimeDetector::isPlain));
        if (!expected.isEmpty() && !bothPlain && !sample.names.get(found.time()).equals(tableColumn)) {
            throw new InvalidInputException((settings.preset().isRemembered() ? "the table's" : "the preset's")
                    + " time comes from " + settings.text(Setting.TIME).orElseThrow() + ", which this file lacks; give "
                    + Setting.TIME.with(sample.joinNames(found.all(), ",")) + " if that is the same clock");
        }
    }

    private boolean isPlain(List<Integer> fields) {
        return fields.stream().map(sample.names::get).allMatch(TimeDetector::isPlain);
    }

    private static boolean isPlain(String name) {
        return Names.isPlainTime(name) || Names.key(name).equals("date");
    }
}
