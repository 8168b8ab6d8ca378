package io.ticklake.bench.speed;

import io.ticklake.AsOf;
import io.ticklake.TickSource;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;

/** Each trade with its quote, to Arrow. DuckDB may take any of the quotes that tie, so the check is on the quote's time. */
public class AsOfSuite extends PairSuite {
    @Override
    protected long onTickLake(Drain drain) throws SQLException, IOException {
        TickSource joined = data().scan()
                .select("ts", "symbol", "price")
                .asOf(quotes().scan().select("ts", "bid", "ask"), AsOf.inclusive());
        return data().run(drain == Drain.COUNT ? joined : joined.select("ts", "symbol", "price", "quote_ts"), drain);
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        return data().run(
                        "SELECT t.ts, t.symbol, price, q.ts" + (drain == Drain.COUNT ? ", bid, ask" : "") + " FROM "
                                + data().from(peer) + " t ASOF LEFT JOIN " + quotes().from(peer)
                                + " q ON t.symbol = q.symbol AND t.ts >= q.ts",
                        drain);
    }
}
