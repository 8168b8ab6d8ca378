package io.ticklake.bench.speed;

import io.ticklake.bench.Drain;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;

/** The time, symbol and price of one symbol over all days. */
public class SymbolHistorySuite extends ReadSuite {
    @Override
    protected long onTickLake(Drain drain) throws IOException {
        return data().run(data().scan().symbols(symbol()).select("ts", "symbol", "price"), drain);
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        return data().run(
                        "SELECT ts, symbol, price FROM " + data().from(peer) + " WHERE symbol = "
                                + DuckDb.literal(symbol()),
                        drain);
    }

    private String symbol() {
        return data().workload().symbols().get(0);
    }
}
