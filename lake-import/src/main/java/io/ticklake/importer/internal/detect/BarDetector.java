package io.ticklake.importer.internal.detect;

import io.ticklake.ColumnType;
import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.mapping.BarMapping;
import io.ticklake.importer.internal.mapping.RowTimes;
import io.ticklake.importer.internal.mapping.SymbolMapping;
import io.ticklake.importer.internal.mapping.TimeMapping;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.setting.Settings;
import io.ticklake.importer.internal.source.Names;
import io.ticklake.importer.internal.value.BarCuts;
import io.ticklake.importer.internal.value.BarLength;
import io.ticklake.importer.internal.value.Cells;
import io.ticklake.importer.internal.value.Stamp;
import io.ticklake.importer.internal.value.TimeText;
import io.ticklake.internal.BarColumns;
import io.ticklake.internal.EnumNames;
import io.ticklake.internal.TableFacts;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * Tells whether a file holds bars, and how long they are. A bar replays at its end, or a backtest would see its close
 * early.
 */
final class BarDetector {
    private static final BarLength ONE_DAY = new BarLength(1, ChronoUnit.DAYS);
    private static final Pattern END_TIME = Pattern.compile("(end|close)(time|ts|timestamp|date)");

    final BarFields fields;

    private final Sample sample;
    private final Settings settings;
    private final TimeDetector timeDetector;
    private final TimeMapping time;
    private final SymbolMapping symbol;

    /** Those of the fields, after {@code --rename}. */
    private final List<String> names;

    BarDetector(Sample sample, TimeDetector timeDetector, TimeMapping time, SymbolMapping symbol) {
        this.sample = sample;
        this.settings = sample.settings;
        this.timeDetector = timeDetector;
        this.time = time;
        this.symbol = symbol;
        this.names = sample.names.stream()
                .map(name -> settings.get(Setting.RENAME, name).orElse(name))
                .toList();
        this.fields = BarFields.of(names);
    }

    /** Whether a new table holds bars. A close with only a date makes one too, since it is known only at that day's end. */
    boolean findsBars() {
        Optional<Boolean> stated =
                settings.get(Setting.BARS).map(Optional::isPresent).or(() -> sample.facts.map(TableFacts::bars));
        boolean prices = !fields.byField().isEmpty() || BarFields.hasPrefixedPrices(names);
        boolean close = names.stream().anyMatch(BarFields::isClosingPrice);
        if (stated.isPresent()) {
            return stated.get();
        } else if (endField() >= 0) {
            // Ticks that were joined to bars have their columns too.
            return (prices || Names.indexOf(names, "close") >= 0 || Names.indexOf(names, "vwap") >= 0)
                    && Names.indexOf(names, "quote_ts") < 0;
        } else if (!prices && !close) {
            return false;
        }
        SampleTimes times = new SampleTimes(sample, time);
        if (prices && !times.areDatesAlone() && mayBeTicks(times)) {
            throw new InvalidInputException("it has an open, a high and a low, but also a tick's price; give "
                    + Setting.BARS.with(
                            stepsOf(times).length().map(BarLength::toString).orElse("1m"))
                    + " or another length if the rows are bars, or else --bars none");
        }
        return prices || times.areDatesAlone();
    }

    /** The field with each bar's own end, or -1. */
    int endField() {
        int field = Names.indexOf(names, BarColumns.END);
        return field >= 0 && !time.fields().all().contains(field) && TimeSearch.mayHoldTimes(sample, field)
                ? field
                : -1;
    }

    /** For a file of bars that has no {@link #endField}. */
    BarMapping mapping() {
        SampleTimes times = new SampleTimes(sample, time);
        BarLength length =
                settings.ownOnly().get(Setting.BARS).flatMap(own -> own).orElseGet(() -> lengthOf(times));
        boolean bySession = length.isCalendar() && times.areDatesAlone();
        boolean monthEnds = bySession
                && length.unit() == ChronoUnit.MONTHS
                && times.present()
                        .allMatch(nanos ->
                                BarLength.isNearMonthsEnd(LocalDate.ofEpochDay(nanos / TimeText.NANOS_PER_DAY)));
        boolean namesEnd = END_TIME.matcher(Names.key(names.get(time.field()))).matches();
        Stamp stamped = settings.get(Setting.STAMPED).orElse(namesEnd || monthEnds ? Stamp.END : Stamp.START);
        if (!settings.isOwn(Setting.BARS) && stamped == Stamp.START) {
            requireNoLaterEnd(times, length);
        }
        if (!settings.isOwn(Setting.BARS) || !settings.isOwn(Setting.STAMPED)) {
            sample.notes.add("The rows are bars of " + length + ", stamped at their " + EnumNames.spell(stamped)
                    + ", and replay at their end; see --bars, --stamped and --bars-cut-at");
        }
        BarCuts cuts = cutsFor(length);
        return new BarMapping(
                length,
                stamped,
                cuts,
                bySession,
                !settings.isOwn(Setting.BARS) && cuts.times().isEmpty());
    }

    /** The cuts of shorter bars would end longer ones early. */
    private BarCuts cutsFor(BarLength length) {
        BarCuts cuts = settings.get(Setting.BARS_CUT_AT).orElse(BarCuts.NONE);
        if (cuts.times().isEmpty()) {
            return cuts;
        } else if (length.nanos() >= TimeText.NANOS_PER_DAY) {
            throw new InvalidInputException(
                    "its bars last " + length + ", and only those within a day are cut short; give --bars-cut-at none");
        }
        Optional<BarLength> expected = sample.presetOnly().get(Setting.BARS).orElse(Optional.empty());
        if (!settings.isOwn(Setting.BARS_CUT_AT)
                && expected.isPresent()
                && expected.get().nanos() != length.nanos()) {
            throw new InvalidInputException("bars of " + expected.get() + " are cut at "
                    + settings.text(Setting.BARS_CUT_AT).orElseThrow() + ", and these last " + length
                    + "; give their own times with --bars-cut-at, or --bars-cut-at none");
        }
        return cuts;
    }

    /** Ticks that carry the day's running high and low have a price of their own, and one open for all of a day. */
    private boolean mayBeTicks(SampleTimes times) {
        if (!fields.closeIsTickPrice()) {
            return names.stream().anyMatch(BarFields::isTickPrice);
        }
        int open = fields.byField().keySet().stream()
                .filter(field -> "open".equals(fields.byField().get(field)))
                .findFirst()
                .orElseThrow();
        Cells opens = sample.rows.text(open);
        IntFunction<String> symbols = sample.symbolsOf(symbol);
        Map<String, Set<String>> byDay = new HashMap<>();
        for (int row = 0; row < times.nanos.length; row++) {
            if (opens.moveTo(row) && times.nanos[row] != RowTimes.ABSENT) {
                String day = symbols.apply(row) + " " + times.nanos[row] / TimeText.NANOS_PER_DAY;
                byDay.computeIfAbsent(day, any -> new HashSet<>()).add(opens.toString());
            }
        }
        // Two may be those of two sessions, or a placeholder before the first trade.
        return byDay.values().stream().allMatch(values -> values.size() <= 2);
    }

    /** The length that the rows show, which must agree with a preset's or a remembered one. */
    private BarLength lengthOf(SampleTimes times) {
        Optional<BarLength> expected = settings.get(Setting.BARS).flatMap(length -> length);
        BarSteps steps = stepsOf(times);
        Optional<BarLength> shown = steps.length();
        // Each symbol has one row in a file of one day's bars.
        if (steps.isEmpty()
                && times.areDatesAlone()
                && expected.filter(BarLength::isCalendar).isEmpty()) {
            shown = Optional.of(ONE_DAY);
        }
        if (expected.isPresent()
                && shown.isPresent()
                && shown.get().nanos() != expected.get().nanos()) {
            throw new InvalidInputException("its rows look like bars of " + shown.get() + ", where bars of "
                    + expected.get()
                    + " were expected; give " + Setting.BARS.with(shown.get()) + " if they last that long, or else "
                    + Setting.BARS.with(expected.get()));
        } else if (expected.isEmpty()
                && shown.isEmpty()
                && times.present().findAny().isPresent()) {
            throw new InvalidInputException(
                    "it holds bars, but their times show no regular step; give their length, such as "
                            + (times.areDatesAlone() ? "--bars 1d" : "--bars 1m")
                            + ", or --bars none if the rows are ticks");
        }
        return expected.orElse(shown.orElse(ONE_DAY));
    }

    /** Refuses bars whose column of closing times lies past their length, as in bars by volume or by ticks. */
    private void requireNoLaterEnd(SampleTimes starts, BarLength length) {
        for (int field : sample.fieldsWhere(
                field -> END_TIME.matcher(Names.key(names.get(field))).matches())) {
            long[] ends = new SampleTimes(sample, timeDetector.otherTime(field, time, ColumnType.DATE)).nanos;
            long longest = length.isCalendar() ? length.nanos() * 11 / 10 : length.nanos();
            if (IntStream.range(0, ends.length)
                    .anyMatch(row -> starts.nanos[row] != RowTimes.ABSENT && ends[row] > starts.nanos[row] + longest)) {
                throw new InvalidInputException("column '" + names.get(field) + "' lies more than " + length
                        + " after a bar's start; give " + Setting.RENAME.with(names.get(field) + "=" + BarColumns.END)
                        + " if that is its end, or else " + Setting.BARS.with(length));
            }
        }
    }

    private BarSteps stepsOf(SampleTimes times) {
        return new BarSteps(times, sample.symbolsOf(symbol));
    }
}
