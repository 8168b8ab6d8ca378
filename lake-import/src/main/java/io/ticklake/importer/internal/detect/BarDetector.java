package io.ticklake.importer.internal.detect;

import static java.util.Objects.requireNonNull;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.BarMapping;
import io.ticklake.importer.internal.mapping.RowTimes;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.BarLength;
import io.ticklake.importer.internal.value.Stamp;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.EnumNames;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Tells whether a file holds bars, and how long they are. A bar replays at its end, or a backtest would see its close early. */
final class BarDetector {
    private static final long DAY = TimeText.NANOS_PER_DAY;
    private static final long HOUR = DAY / 24;
    private static final BarLength ONE_DAY = new BarLength(1, ChronoUnit.DAYS);

    /** Ticks that carry the day's running high and low have a price of their own too. */
    private static final Pattern TICK_PRICE =
            Pattern.compile("(last|trade)?(price|px)|last|ltp|bid(price)?|ask(price)?");

    private final Sample sample;
    private final TimeMapping time;
    private final SymbolMapping symbol;

    BarDetector(Sample sample, TimeMapping time, SymbolMapping symbol) {
        this.sample = sample;
        this.time = time;
        this.symbol = symbol;
    }

    /** For a new table. A close that has only a date is not known before that day's end either. */
    boolean findsBars() {
        if (sample.settings.text(Setting.BARS).isPresent() || sample.facts.isPresent()) {
            return sample.settings
                    .get(Setting.BARS)
                    .map(Optional::isPresent)
                    .orElseGet(() -> sample.facts.orElseThrow().bars());
        } else if (endField() >= 0) {
            return Stream.concat(BarFields.PRICES.stream(), Stream.of("vwap"))
                            .anyMatch(name -> Names.indexOf(sample.names, name) >= 0)
                    && Names.indexOf(sample.names, "quote_ts") < 0;
        }
        boolean prices = !BarFields.find(sample.names).isEmpty();
        if (!prices && Names.indexOf(sample.names, "close") < 0) {
            return false;
        }
        SampleTimes times = new SampleTimes(sample, time);
        if (prices
                && !times.areDatesAlone()
                && sample.names.stream().map(Names::key).anyMatch(TICK_PRICE.asMatchPredicate())) {
            throw new InvalidInputException("it has an open, a high, a low and a close, but also a tick's price; give "
                    + Setting.BARS.with(
                            regularStep(times).map(BarLength::toString).orElse("1m"))
                    + " or another length if the rows are bars, or else --bars none");
        }
        return prices || times.areDatesAlone();
    }

    /** The field with each bar's own end, or -1. */
    int endField() {
        int field = Names.indexOf(sample.names, BarColumns.END);
        return field >= 0 && !time.fields().all().contains(field) && TimeSearch.mayHoldTimes(sample, field)
                ? field
                : -1;
    }

    /** For a file of bars that has no {@link #endField}. */
    BarMapping mapping() {
        Settings settings = sample.settings;
        SampleTimes times = new SampleTimes(sample, time);
        Optional<BarLength> given = settings.get(Setting.BARS).flatMap(length -> length);
        Optional<BarLength> shown = settings.isOwn(Setting.BARS) ? Optional.empty() : regularStep(times);
        if (given.isPresent()
                && shown.isPresent()
                && shown.get().nanos() != given.get().nanos()) {
            throw new InvalidInputException("its rows are " + shown.get() + " apart, where bars of " + given.get()
                    + " were expected; give " + Setting.BARS.with(shown.get()) + " if they last that long, or else "
                    + Setting.BARS.with(given.get()));
        }
        // Each symbol has one row in a file of one day's bars, and a file without rows needs no length.
        boolean daily = (times.areDatesAlone() && steps(times).isEmpty())
                || times.present().findAny().isEmpty();
        BarLength length = given.or(() -> shown)
                .or(() -> daily ? Optional.of(ONE_DAY) : Optional.empty())
                .orElseThrow(
                        () -> new InvalidInputException("it holds bars, but their times show no regular step; give "
                                + "their length, such as --bars 1m, or --bars none if the rows are ticks"));
        boolean namesEnd = Names.key(sample.names.get(time.field())).matches("(end|close)(time|ts|timestamp|date)?");
        Stamp stamped = settings.get(Setting.STAMPED).orElse(namesEnd ? Stamp.END : Stamp.START);
        if (!settings.isOwn(Setting.BARS) || !settings.isOwn(Setting.STAMPED)) {
            sample.notes.add("The rows are bars of " + length + ", stamped at their " + EnumNames.spell(stamped)
                    + ", and replay at their end; see --bars and --stamped");
        }
        return new BarMapping(
                length, stamped, length.isCalendar() && times.areDatesAlone(), !settings.isOwn(Setting.BARS));
    }

    /** The least step between a symbol's rows, if it is also the commonest and divides a day. */
    private Optional<BarLength> regularStep(SampleTimes times) {
        NavigableMap<Long, Integer> steps = steps(times);
        if (steps.isEmpty()) {
            return Optional.empty();
        }
        long least = steps.firstKey();
        int count = steps.values().stream().mapToInt(Integer::intValue).sum();
        if (least >= DAY - HOUR) {
            // Weekends and holidays make days irregular, and one long step alone may be a gap.
            ChronoUnit unit =
                    least >= 27 * DAY ? ChronoUnit.MONTHS : least >= 5 * DAY ? ChronoUnit.WEEKS : ChronoUnit.DAYS;
            boolean sure = unit == ChronoUnit.DAYS ? times.areDatesAlone() || least <= DAY + HOUR : count > 1;
            return sure && least < 32 * DAY && (unit != ChronoUnit.WEEKS || least < 8 * DAY)
                    ? Optional.of(new BarLength(1, unit))
                    : Optional.empty();
        }
        int atLeast = steps.firstEntry().getValue();
        boolean regular = atLeast * 2 > count
                || (atLeast >= Collections.max(steps.values())
                        && steps.keySet().stream().allMatch(step -> step % least == 0));
        return Stream.of(ChronoUnit.HOURS, ChronoUnit.MINUTES, ChronoUnit.SECONDS, ChronoUnit.MILLIS)
                .filter(unit -> regular
                        && DAY % least == 0
                        && least % unit.getDuration().toNanos() == 0)
                .findFirst()
                .map(unit -> new BarLength((int) (least / unit.getDuration().toNanos()), unit));
    }

    /** How often each distance between a symbol's neighbouring times occurs, whatever the order of the rows. */
    private NavigableMap<Long, Integer> steps(SampleTimes times) {
        IntFunction<String> symbols = sample.symbolsOf(symbol);
        Map<String, NavigableSet<Long>> bySymbol = new HashMap<>();
        for (int row = 0; row < times.nanos.length; row++) {
            if (times.nanos[row] != RowTimes.ABSENT) {
                bySymbol.computeIfAbsent(symbols.apply(row), any -> new TreeSet<>())
                        .add(times.nanos[row]);
            }
        }
        NavigableMap<Long, Integer> steps = new TreeMap<>();
        for (NavigableSet<Long> own : bySymbol.values()) {
            for (long later : own.tailSet(own.first(), false)) {
                long step = later - requireNonNull(own.lower(later));
                steps.merge(step > 0 ? step : Long.MAX_VALUE, 1, Integer::sum);
            }
        }
        return steps;
    }
}
