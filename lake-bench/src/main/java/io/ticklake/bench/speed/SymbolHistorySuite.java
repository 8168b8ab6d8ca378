package io.ticklake.bench.speed;

import io.ticklake.bench.Drain;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.util.List;

/** Ten queries, each for the time, symbol and price of one symbol over all days. Symbols differ much in activity. */
public class SymbolHistorySuite extends ReadSuite {
    private static final int QUERIES = 10;

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        long result = 0;
        for (String symbol : symbols()) {
            result += data().run(data().scan().symbols(symbol).select("ts", "symbol", "price"), drain);
        }
        return result;
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        long result = 0;
        for (String symbol : symbols()) {
            result += data().run(
                            "SELECT ts, symbol, price FROM " + data().from(peer) + " WHERE symbol = "
                                    + DuckDb.literal(symbol),
                            drain);
        }
        return result;
    }

    private List<String> symbols() {
        return data().workload().symbols().subList(0, QUERIES);
    }
}
