package io.ticklake.bench.speed;

import io.ticklake.TickCursor;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import io.ticklake.engine.Replay;
import java.io.IOException;
import java.sql.SQLException;

/** Quotes and trades as one stream in time order. TickLake's side reads each tick through the cursor; DuckDB's counts batches. */
public class MergedReplaySuite extends PairSuite {
    @Override
    protected Drain checksum() {
        return Drain.ORDERED_CHECKSUM;
    }

    @Override
    protected long onTickLake(Drain drain) throws SQLException, IOException {
        Replay replay =
                Replay.of(quotes().scan().select("bid", "ask"), data().scan().select("price"));
        if (drain != Drain.COUNT) {
            return data().run(replay.asRows().select("ts", "source", "symbol"), drain);
        }
        long sum = 0;
        try (TickCursor ticks = replay.open()) {
            TickCursor.DoubleField bid = ticks.doubleField("bid");
            TickCursor.DoubleField ask = ticks.doubleField("ask");
            TickCursor.DoubleField price = ticks.doubleField("price");
            while (ticks.next()) {
                sum += ticks.timeNanos()
                        + ticks.symbolId()
                        + Double.doubleToRawLongBits(ticks.source() == 0 ? ask.get() - bid.get() : price.get());
            }
        }
        return sum;
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        String union = "SELECT ts, 0 AS source, symbol, bid, ask, NULL AS price FROM " + quotes().from(peer)
                + " UNION ALL SELECT ts, 1, symbol, NULL, NULL, price FROM " + data().from(peer);
        return data().run(
                        "SELECT " + (drain == Drain.COUNT ? "*" : "ts, source, symbol") + " FROM (" + union
                                + ") ORDER BY ts, source, symbol",
                        drain);
    }
}
