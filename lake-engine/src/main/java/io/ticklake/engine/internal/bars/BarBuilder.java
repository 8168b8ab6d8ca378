package io.ticklake.engine.internal.bars;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.ColumnView;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.replay.SymbolTable;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.internal.BarSpec;
import io.ticklake.internal.BarSpec.Measure;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds ticks to their symbols' open bars. Each symbol's ticks must come in replay order; symbols may mix in any way. */
final class BarBuilder {
    /** Ten sizes of 0.1 add up to a little less than 1, and still fill a bar. */
    private static final double FULL = 1 - 1e-13;

    private final BarSpec spec;
    private final RowOrder keys;
    private final BarClock clock;
    private final ColumnView price;
    private final @Nullable ColumnView ask;
    private final ColumnView size;
    private final ColumnView tradeFlag;
    private final boolean flagged;
    private final @Nullable StoredBars stored;
    private final SymbolTable symbols = new SymbolTable();
    private final List<OpenBar> bars = new ArrayList<>();

    /** The bars that have closed, in no order, until the caller takes them. */
    final ClosedBars closed;

    private OpenBar[] barOfEntry = {};
    private final TickBlock block = new TickBlock();
    private long latest = Long.MIN_VALUE;

    /** For a table's rows with these keys, and a spec that is {@link BarInputs#settle settled}. */
    BarBuilder(SourceSpec table, BarSpec spec, RowOrder keys, BarClock clock, Schema barSchema) {
        Schema schema = keys.schema();
        List<String> prices = spec.priceColumns();
        String flag = table.meanings().tradeFlag();
        this.spec = spec;
        this.keys = keys;
        this.clock = clock;
        this.price = new ColumnView(schema, prices.isEmpty() ? -1 : schema.indexOf(prices.get(0)));
        this.ask = prices.size() == 2 ? new ColumnView(schema, schema.indexOf(prices.get(1))) : null;
        this.size = new ColumnView(schema, spec.sizeColumn() == null ? -1 : schema.indexOf(spec.sizeColumn()));
        this.tradeFlag = new ColumnView(schema, flag == null ? -1 : schema.indexOf(flag));
        this.flagged = flag != null;
        this.stored = keys.bars() ? new StoredBars(schema, table.timeColumn(), spec.sizeColumn()) : null;
        this.closed = new ClosedBars(barSchema, spec.sizeColumn() != null, keys.bars());
    }

    /** Points the builder at a batch of ticks. */
    void show(Batch ticks) {
        Stream.of(price, ask, size, tradeFlag).filter(Objects::nonNull).forEach(view -> view.show(ticks));
        if (stored != null) {
            stored.show(ticks);
        }
        block.times = ticks.longs(keys.time()).values();
        block.entries = ticks.bytes(keys.symbol()).ids();
        BytesPool pool = ticks.bytes(keys.symbol()).pool();
        barOfEntry = new OpenBar[pool.size()];
        for (int entry = 0; entry < pool.size(); entry++) {
            int id = symbols.idOf(pool, entry);
            if (id == bars.size()) {
                bars.add(new OpenBar(pool.copyOf(entry)));
            }
            barOfEntry[entry] = bars.get(id);
        }
    }

    /** Adds a range of the shown ticks. */
    void add(int from, int to) {
        if (stored != null) {
            addStored(stored, from, to);
            return;
        }
        boolean byRuns = spec.measure() == Measure.TIME && ask == null && !price.mightHaveNulls();
        for (int first = from; first < to; first += TickBlock.MAX_ROWS) {
            int end = Math.min(to, first + TickBlock.MAX_ROWS);
            block.first = first;
            price.toDoubles(first, end, block.prices);
            size.toDoubles(first, end, block.sizes);
            if (byRuns && allAreTrades(first, end)) {
                addRuns(first, end);
            } else {
                addEach(first, end);
            }
        }
    }

    /** Closes the time bars that no tick after the latest can belong to. */
    void closeFinished() {
        for (OpenBar bar : bars) {
            if (bar.ticks > 0 && spec.measure() == Measure.TIME && bar.end - 1 <= latest) {
                closed.take(bar);
            }
        }
    }

    /** Closes every bar. One that is short of its ticks, volume or value is only known to be the last when the data ends. */
    void closeAll() {
        for (OpenBar bar : bars) {
            if (bar.ticks > 0) {
                bar.end = spec.measure() == Measure.TIME ? bar.end : after(latest);
                closed.take(bar);
            }
        }
    }

    /** Adds a block in runs: all neighbours that belong to one bar at once. */
    private void addRuns(int first, int end) {
        long[] times = block.times;
        for (int row = first; row < end; ) {
            OpenBar bar = barOfEntry[block.entries[row]];
            row = holds(bar, times[row]) ? bar.addRun(block, row, end) : row + 1;
            latest = Math.max(latest, times[row - 1]);
        }
    }

    private void addEach(int first, int end) {
        boolean timed = spec.measure() == Measure.TIME;
        for (int row = first; row < end; row++) {
            OpenBar bar = barOfEntry[block.entries[row]];
            long time = block.times[row];
            latest = Math.max(latest, time);
            if (isTrade(row)
                    && (ask == null ? !price.isNull(row) : updateQuote(bar, row, ask))
                    && (timed ? holds(bar, time) : spec.hours() == null || clock.isOpenAt(time))) {
                if (ask != null) {
                    block.prices[row - first] = (bar.bid + bar.ask) / 2;
                }
                bar.addRun(block, row, row + 1);
                if (!timed) {
                    closeIfFull(bar, time);
                }
            }
        }
    }

    /** Stored bars come in order of their end, so none that is still to come belongs to a bar that ends by then. */
    private void addStored(StoredBars rows, int from, int to) {
        for (int row = from; row < to; row++) {
            OpenBar bar = barOfEntry[block.entries[row]];
            long start = rows.start(row);
            latest = Math.max(latest, rows.end(row) - 1);
            if (!isTrade(row) || !rows.hasPrices(row)) {
                continue;
            }
            // One that starts before the open bar ends within it or later, and so crosses an edge.
            if (bar.ticks > 0 && start < bar.start) {
                rows.requireEndsBy(bar.start, bar, row);
            }
            boolean inHours = holds(bar, start);
            rows.requireEndsBy(inHours ? bar.end : clock.nextOpen(start), bar, row);
            if (inHours) {
                rows.addTo(bar, row);
            }
        }
    }

    private boolean isTrade(int row) {
        return tradeFlag.isNull(row) || tradeFlag.asDouble(row) != 0;
    }

    private boolean allAreTrades(int first, int end) {
        for (int row = first; flagged && row < end; row++) {
            if (!isTrade(row)) {
                return false;
            }
        }
        return true;
    }

    /** Moves a symbol's time bar on, if need be, so that it holds a time; false if that is outside opening hours. */
    private boolean holds(OpenBar bar, long time) {
        return (bar.ticks > 0 && time < bar.end) || beginTimed(bar, time);
    }

    private boolean beginTimed(OpenBar bar, long time) {
        if (bar.ticks > 0) {
            closed.take(bar);
        }
        if (!clock.isOpenAt(time)) {
            return false;
        }
        bar.start = clock.startOf(time);
        bar.end = clock.endOf(bar.start);
        return true;
    }

    private void closeIfFull(OpenBar bar, long time) {
        bar.start = bar.ticks == 1 ? time : bar.start;
        double filled = spec.measure() == Measure.TICKS
                ? (double) bar.ticks
                : spec.measure() == Measure.VOLUME ? bar.volume : bar.value;
        if (filled >= spec.amount() * FULL) {
            bar.end = after(time);
            closed.take(bar);
        }
    }

    /** Takes in the sides that a quote gives; false if it gives none, or the other side is not known yet. */
    private boolean updateQuote(OpenBar bar, int row, ColumnView askView) {
        int day = clock.dayOf(block.times[row]);
        if (day != bar.quoteDay) {
            bar.quoteDay = day;
            bar.bid = Double.NaN;
            bar.ask = Double.NaN;
        }
        bar.bid = price.isNull(row) ? bar.bid : price.asDouble(row);
        bar.ask = askView.isNull(row) ? bar.ask : askView.asDouble(row);
        return !(price.isNull(row) && askView.isNull(row)) && !Double.isNaN(bar.bid + bar.ask);
    }

    private static long after(long time) {
        return time == Long.MAX_VALUE ? time : time + 1;
    }
}
