package io.ticklake.bench.speed;

import io.questdb.cairo.sql.RecordCursor;
import io.ticklake.bench.Drain;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import io.ticklake.bench.QuestDb;
import io.ticklake.importer.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** 200 queries, one after another, each for the time, symbol and price of one random symbol on one random day. */
public class SymbolDaySuite extends ReadSuite {
    private static final int QUERIES = 200;

    /** One of the queries. */
    public record Query(String symbol, LocalDate date) {}

    private List<Query> queries = List.of();

    public static List<Query> queriesOf(Workload workload) {
        Random random = new Random(1);
        List<String> symbols = workload.symbols();
        List<LocalDate> dates = workload.dates();
        return Stream.generate(() ->
                        new Query(symbols.get(random.nextInt(symbols.size())), dates.get(random.nextInt(dates.size()))))
                .limit(QUERIES)
                .toList();
    }

    @Override
    protected void prepare() throws SQLException, IOException {
        super.prepare();
        queries = queriesOf(data().workload());
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        long result = 0;
        for (Query query : queries) {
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
        for (Query query : queries) {
            result += data().run(
                            "SELECT ts, symbol, price FROM " + data().from(peer, query.date) + " WHERE symbol = "
                                    + DuckDb.literal(query.symbol),
                            drain);
        }
        return result;
    }

    /** Through its index on the symbol, and with one compiled query for all. */
    @Override
    protected long onQuestDb(Drain drain) throws SQLException, IOException {
        String sql = "SELECT ts, symbol, price FROM ticks WHERE symbol = $1 AND ts >= $2 AND ts < $3";
        QuestDb questDb = data().questDb();
        long result = 0;
        for (Query query : queries) {
            questDb.bind(query.symbol, query.date, query.date.plusDays(1));
            result += drain.isTimed() ? questDb.read(sql, SymbolDaySuite::sumOfThree) : questDb.query(sql, drain);
        }
        return result;
    }

    private static long sumOfThree(RecordCursor ticks) {
        io.questdb.cairo.sql.Record tick = ticks.getRecord();
        long sum = 0;
        while (ticks.hasNext()) {
            sum += tick.getTimestamp(0) + tick.getInt(1) + Double.doubleToRawLongBits(tick.getDouble(2));
        }
        return sum;
    }
}
