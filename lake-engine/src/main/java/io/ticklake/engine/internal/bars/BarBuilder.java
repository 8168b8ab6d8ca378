package io.ticklake.engine.internal.bars;

import io.ticklake.Bars;
import io.ticklake.Schema;
import io.ticklake.engine.internal.replay.ColumnView;
import io.ticklake.engine.internal.replay.Feed;
import io.ticklake.engine.internal.replay.SymbolTable;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesPool;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Adds ticks to their symbols' open bars. Each symbol's ticks must come in replay order; symbols may mix in any way. */
final class BarBuilder {
    private final Bars spec;
    private final Feed.Keys keys;
    private final BarClock clock;
    private final ColumnView price;
    private final @Nullable ColumnView ask;
    private final ColumnView size;
    private final boolean sized;
    private final SymbolTable symbols = new SymbolTable();
    private final List<OpenBar> bars = new ArrayList<>();

    /** The bars that have closed, in no order, until the caller clears it. */
    final Batch closed;

    private OpenBar[] barOfEntry = {};
    private int[] entries = {};
    private long[] times = {};

    /** For ticks with these keys. The spec's size column is settled: null means that there is none. */
    BarBuilder(Bars spec, Feed.Keys keys, BarClock clock, Schema barSchema) {
        Schema schema = keys.schema();
        this.spec = spec;
        this.keys = keys;
        this.clock = clock;
        this.price = new ColumnView(schema, schema.indexOf(spec.priceColumns().get(0)));
        this.ask = spec.priceColumns().size() == 2
                ? new ColumnView(schema, schema.indexOf(spec.priceColumns().get(1)))
                : null;
        this.size = new ColumnView(schema, spec.sizeColumn() == null ? -1 : schema.indexOf(spec.sizeColumn()));
        this.sized = spec.sizeColumn() != null;
        this.closed = new Batch(barSchema);
    }

    /** Points the builder at a batch of ticks. */
    void show(Batch ticks) {
        Stream.of(price, ask, size).filter(Objects::nonNull).forEach(view -> view.show(ticks));
        times = ticks.longs(keys.time()).values();
        entries = ticks.bytes(keys.symbol()).ids();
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
        boolean timed = spec.measure() == Bars.Measure.TIME;
        for (int row = from; row < to; row++) {
            OpenBar bar = barOfEntry[entries[row]];
            long time = times[row];
            if (ask == null ? price.isNull(row) : !updateQuote(bar, row, ask)) {
                continue;
            }
            if (timed
                    ? (bar.ticks == 0 || time >= bar.end) && !beginTimed(bar, time)
                    : spec.hours() != null && !clock.isOpenAt(time)) {
                continue;
            }
            bar.add(
                    ask == null ? price.asDouble(row) : (bar.bid + bar.ask) / 2,
                    size.isNull(row) ? 0 : size.asDouble(row));
            if (!timed) {
                closeIfFull(bar, time);
            }
        }
    }

    /** Closes the time bars that no tick after {@code latest} can belong to. */
    void closeUpTo(long latest) {
        for (OpenBar bar : bars) {
            if (bar.ticks > 0 && spec.measure() == Bars.Measure.TIME && bar.end - 1 <= latest) {
                bar.closeInto(closed, sized);
            }
        }
    }

    /** Closes every bar. One that is short of its ticks, volume or value is only known to be the last when the data ends. */
    void closeAll(long latest) {
        for (OpenBar bar : bars) {
            if (bar.ticks > 0) {
                bar.end = spec.measure() == Bars.Measure.TIME ? bar.end : after(latest);
                bar.closeInto(closed, sized);
            }
        }
    }

    /** Closes a symbol's last bar and places its next; false if the time is outside opening hours. */
    private boolean beginTimed(OpenBar bar, long time) {
        if (bar.ticks > 0) {
            bar.closeInto(closed, sized);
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
        double filled = spec.measure() == Bars.Measure.TICKS
                ? (double) bar.ticks
                : spec.measure() == Bars.Measure.VOLUME ? bar.volume : bar.value;
        if (filled >= spec.amount()) {
            bar.end = after(time);
            bar.closeInto(closed, sized);
        }
    }

    /** Takes in the sides that a quote gives; false if it gives none, or the other side is not known yet. */
    private boolean updateQuote(OpenBar bar, int row, ColumnView askView) {
        bar.bid = price.isNull(row) ? bar.bid : price.asDouble(row);
        bar.ask = askView.isNull(row) ? bar.ask : askView.asDouble(row);
        return !(price.isNull(row) && askView.isNull(row)) && !Double.isNaN(bar.bid + bar.ask);
    }

    private static long after(long time) {
        return time == Long.MAX_VALUE ? time : time + 1;
    }
}
