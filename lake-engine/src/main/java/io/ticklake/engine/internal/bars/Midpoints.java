package io.ticklake.engine.internal.bars;

import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.quotes.QuoteSide;
import io.ticklake.engine.internal.quotes.SideReader;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import java.time.Duration;
import java.util.List;

/** Keeps each series' latest bid and ask in its {@link OpenBar}, and gives their middle. Not thread-safe. */
final class Midpoints {
    /** After a pause this long across the start of a session, earlier quotes no longer stand unless a calendar stayed open. */
    private static final Duration CLOSURE = Duration.ofMinutes(30);

    private final SideReader bid;
    private final SideReader ask;
    private final BarGrid grid;
    private final long closure;

    Midpoints(RowType quotes, List<QuoteSide> sides, BarGrid grid) {
        this.bid = new SideReader(quotes, sides.get(0));
        this.ask = new SideReader(quotes, sides.get(1));
        this.grid = grid;
        this.closure =
                CLOSURE.toNanos() / Times.nanosPerUnit(quotes.timeColumn().type());
    }

    void show(Batch quotes) {
        bid.show(quotes);
        ask.show(quotes);
    }

    /** Takes in a quote. The result is NaN if it gives neither side, if one is empty or not known yet, or if they cross. */
    double update(OpenBar bar, int row, long time) {
        boolean givesBid = bid.isQuoted(row);
        boolean givesAsk = ask.isQuoted(row);
        if (!givesBid && !givesAsk) {
            return Double.NaN;
        }
        if (time - bar.quotedAt >= closure && hasSide(bar) && grid.mayCloseBetween(bar.quotedAt, time)) {
            bar.bid = Double.NaN;
            bar.ask = Double.NaN;
        }
        bar.quotedAt = time;
        bar.bid = givesBid ? bid.priceAt(row) : bar.bid;
        bar.ask = givesAsk ? ask.priceAt(row) : bar.ask;
        return bar.bid <= bar.ask ? (bar.bid + bar.ask) / 2 : Double.NaN;
    }

    private static boolean hasSide(OpenBar bar) {
        return !Double.isNaN(bar.bid) || !Double.isNaN(bar.ask);
    }
}
