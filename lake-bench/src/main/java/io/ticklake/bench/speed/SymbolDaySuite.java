package io.ticklake.bench.speed;

import io.ticklake.bench.Drain;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** 200 queries, one after another, each for the time, symbol and price of one random symbol on one random day. */
public class SymbolDaySuite extends ReadSuite {
    private static final int QUERIES = 200;

    private record Query(String symbol, LocalDate date) {}

    private final List<Query> queries = new ArrayList<>();

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        long result = 0;
        for (Query query : queries()) {
            result += data().run(
                            data().scan()
                                    .symbols(query.symbol)
                                    .between(query.date, query.date.plusDays(1))
                                    .select("ts", "symbol", "price"),
                            drain);
        }
        return result;
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        long result = 0;
        for (Query query : queries()) {
            result += data().run(
                            "SELECT ts, symbol, price FROM " + data().from(peer, query.date) + " WHERE symbol = "
                                    + DuckDb.literal(query.symbol),
                            drain);
        }
        return result;
    }

    private List<Query> queries() {
        if (queries.isEmpty()) {
            Random random = new Random(1);
            List<String> symbols = data().workload().symbols();
            List<LocalDate> dates = data().workload().dates();
            while (queries.size() < QUERIES) {
                queries.add(new Query(
                        symbols.get(random.nextInt(symbols.size())), dates.get(random.nextInt(dates.size()))));
            }
        }
        return queries;
    }
}
