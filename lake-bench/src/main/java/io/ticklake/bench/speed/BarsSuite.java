package io.ticklake.bench.speed;

import io.ticklake.Bars;
import io.ticklake.TickSource;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import org.openjdk.jmh.annotations.Param;

/** Bars to Arrow. TickLake's come in order of time, and DuckDB's in any. */
public class BarsSuite extends ReadSuite {
    @Param({"PT1M", "P1D"})
    public String length = "PT1M";

    @Override
    protected String variant() {
        return "-" + length;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        TickSource bars = data().scan().bars(Bars.every(Duration.parse(length)));
        return data().run(drain == Drain.COUNT ? bars : bars.select("symbol", "high", "low", "volume", "ticks"), drain);
    }

    /**
     * Ties and the order of sums may change DuckDB's open, close and VWAP, so the check leaves those out. A day is a UTC
     * day, which holds the same ticks as a session and spares DuckDB the time zone.
     */
    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        String bar = "epoch_us(ts) // " + Duration.parse(length).toNanos() / 1000;
        String unchecked = drain == Drain.COUNT
                ? ", " + bar + ", arg_min(price, ts), arg_max(price, ts), sum(price * size) / sum(size)"
                : "";
        return data().run(
                        "SELECT symbol, max(price), min(price), sum(size)::BIGINT, count(*)" + unchecked + " FROM "
                                + data().from(peer) + " GROUP BY symbol, " + bar,
                        drain);
    }
}
