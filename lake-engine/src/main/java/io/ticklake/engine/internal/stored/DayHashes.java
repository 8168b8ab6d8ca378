package io.ticklake.engine.internal.stored;

import io.ticklake.Column;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.operator.TableScan;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.internal.replay.RowHasher;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BatchSink;
import io.ticklake.internal.filter.KeySet;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Hashes rows of a table's schema, given in replay order, by the day of their start. A hash is a sum over rows, so those of
 * parts add up, and that of no rows is 0. It changes if ticks that tie change places. Not thread-safe.
 */
final class DayHashes implements BatchSink {
    private static final long[] NO_SUMS = {};

    private final RowType type;
    private final boolean bySymbol;
    private final RowHasher hasher;
    private final SeriesIds symbols;
    private final SeriesLookup lookup;
    private final Map<TimeRange, Sums> days = new HashMap<>();
    private TimeRange day = new TimeRange(0, 0);
    private Sums sums = new Sums();

    // By symbol: the start and the time of its last row, and how many rows up to that one have tied; 0 before its
    // first.
    private long[] starts = {};
    private long[] times = {};
    private int[] ties = {};

    private static final class Sums {
        long[] values = NO_SUMS;
        long lastTime = Long.MIN_VALUE;
    }

    /** With {@code bySymbol}, it keeps each symbol's hash of each day apart. */
    DayHashes(SourceSpec table, boolean bySymbol) {
        this.type = RowType.of(table);
        this.bySymbol = bySymbol;
        this.hasher = new RowHasher(IntStream.range(0, table.schema().size()).toArray());
        this.symbols = new SeriesIds(type, List.of(table.symbolColumn()));
        this.lookup = new SeriesLookup(symbols);
    }

    /** Hashes the rows of some symbols that some files have at some times. */
    static DayHashes read(FileSet files, TimeSet times, KeySet symbols, boolean bySymbol) {
        DayHashes hashes = new DayHashes(files.table(), bySymbol);
        TableScan scan = TableScan.of("", files.forOneRead(), times.ofSymbols(symbols, hashes.type), false);
        try (Feed rows = PlannedSource.of(scan, files.resources()).openInOrder()) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                hashes.add(batch);
            }
        }
        return hashes;
    }

    @Override
    public void add(Batch rows) {
        lookup.show(rows);
        if (ties.length < symbols.size()) {
            starts = Arrays.copyOf(starts, 2 * symbols.size());
            times = Arrays.copyOf(times, starts.length);
            ties = Arrays.copyOf(ties, starts.length);
        }
        long[] hashes = hasher.hash(rows);
        long[] rowStarts = slots(rows, type.startColumn());
        long[] rowTimes = slots(rows, type.timeColumn());
        long startUnit = Times.nanosPerUnit(type.startColumn().type());
        long timeUnit = Times.nanosPerUnit(type.timeColumn().type());
        for (int row = 0; row < rows.size(); row++) {
            int symbol = lookup.seriesOf(row);
            long start = rowStarts[row] * startUnit;
            long time = rowTimes[row] * timeUnit;
            ties[symbol] = start == starts[symbol] && time == times[symbol] ? ties[symbol] + 1 : 1;
            starts[symbol] = start;
            times[symbol] = time;
            // A row's hash is a sum over its columns. Mixing it again tells rows that have swapped a value from the
            // others.
            add(bySymbol ? symbol : 0, start, time, RowHasher.mix(hashes[row] + ties[symbol]));
        }
    }

    /** The days that have rows. */
    Set<TimeRange> days() {
        return days.keySet();
    }

    long hashOf(TimeRange ofDay) {
        return Arrays.stream(sumsOf(ofDay)).sum();
    }

    SpanHashes byDay() {
        return new SpanHashes(days().stream().collect(Collectors.toMap(each -> each, this::hashOf)));
    }

    /** The hash of each symbol that has rows on a day. */
    Map<String, Long> symbolsOn(TimeRange ofDay) {
        long[] values = sumsOf(ofDay);
        return IntStream.range(0, values.length)
                .filter(symbol -> values[symbol] != 0)
                .boxed()
                .collect(Collectors.toMap(symbols::nameOf, symbol -> values[symbol]));
    }

    /** The symbols that have rows on any day. */
    Set<String> symbols() {
        return IntStream.range(0, ties.length)
                .filter(symbol -> ties[symbol] > 0)
                .mapToObj(symbols::nameOf)
                .collect(Collectors.toSet());
    }

    /** When the last row of a day replays; for a weekly bar that is days later. */
    long lastTimeOf(TimeRange ofDay) {
        Sums found = days.get(ofDay);
        return found == null ? Long.MIN_VALUE : found.lastTime;
    }

    private void add(int slot, long start, long time, long hash) {
        if (start < day.start() || start >= day.end()) {
            day = TimeSet.dayOf(start, type.session());
            sums = days.computeIfAbsent(day, first -> new Sums());
        }
        if (slot >= sums.values.length) {
            sums.values = Arrays.copyOf(sums.values, bySymbol ? symbols.size() : 1);
        }
        sums.values[slot] += hash;
        sums.lastTime = Math.max(sums.lastTime, time);
    }

    private long[] sumsOf(TimeRange ofDay) {
        Sums found = days.get(ofDay);
        return found == null ? NO_SUMS : found.values;
    }

    private static long[] slots(Batch rows, Column time) {
        return rows.longs(rows.schema().indexOf(time.name())).values();
    }
}
