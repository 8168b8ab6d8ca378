package io.ticklake.bench.speed;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.TickSource;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import org.openjdk.jmh.annotations.Param;

/** Bars and a join, by symbol or by symbol and venue, to Arrow. Each is first checked against DuckDB. */
public class SeriesSuite extends ReadSuite {
    /** What is computed. The join gives each trade the one before it, since the workloads' quotes have no venue. */
    public enum Work {
        DAILY_BARS,
        MINUTE_BARS,
        AS_OF_JOIN
    }

    @Param
    public Work work = Work.DAILY_BARS;

    @Param({"false", "true"})
    public boolean byVenue;

    @Override
    protected String resultName() {
        return "Series-" + work + "-" + byVenue;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        TickSource trades = byVenue ? data().scan().by("venue") : data().scan();
        if (work == Work.AS_OF_JOIN) {
            TickSource joined =
                    trades.select("ts", "symbol", "price").asOf(trades.select("ts", "price"), AsOf.strictlyBefore());
            return data().run(drain == Drain.COUNT ? joined : joined.select("ts", "symbol", "quote_ts"), drain);
        }
        TickSource bars = trades.bars(Bars.every(length()));
        return data().run(drain == Drain.COUNT ? bars : bars.select("symbol", "high", "low", "volume", "ticks"), drain);
    }

    /** Only the columns of the check: DuckDB is not timed here. */
    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        String series = byVenue ? "symbol, venue" : "symbol";
        String ticks = data().from(peer);
        return data().run(
                        work == Work.AS_OF_JOIN
                                ? "SELECT t.ts, symbol, q.earlier FROM " + ticks + " t ASOF LEFT JOIN (SELECT " + series
                                        + ", ts AS earlier, ts + INTERVAL 1 MICROSECOND AS ts FROM " + ticks
                                        + ") q USING (" + series + ", ts)"
                                : "SELECT symbol, max(price), min(price), sum(size)::BIGINT, count(*) FROM " + ticks
                                        + " GROUP BY " + series + ", epoch_us(ts) // " + length().toNanos() / 1000,
                        drain);
    }

    private Duration length() {
        return work == Work.DAILY_BARS ? Duration.ofDays(1) : Duration.ofMinutes(1);
    }
}
