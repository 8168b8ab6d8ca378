package io.ticklake.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.ColumnType;
import io.ticklake.TickCursor;
import java.io.IOException;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/**
 * Four columns in time order. TickLake's side reads every value of every tick through the cursor; DuckDB's only counts
 * its Arrow batches.
 */
public class ReplaySuite extends ReadSuite {
    @Override
    protected Drain checksum() {
        return Drain.ORDERED_CHECKSUM;
    }

    @Override
    protected long onTickLake(Drain drain) {
        try (TickCursor ticks =
                data().scan().select("ts", "symbol", "price", "size").replay()) {
            return drain == Drain.COUNT ? touch(ticks) : hash(ticks);
        }
    }

    /** Ticks of one symbol and instant have no order in SQL, so for the check they are put in one on both sides. */
    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        String order = drain == Drain.COUNT ? "ts, symbol" : "ts, symbol, price, size";
        return data().run("SELECT ts, symbol, price, size FROM " + data().from(peer) + " ORDER BY " + order, drain);
    }

    private static long touch(TickCursor ticks) {
        TickCursor.DoubleField price = ticks.doubleField("price");
        TickCursor.LongField size = ticks.longField("size");
        long sum = 0;
        while (ticks.next()) {
            sum += ticks.timeNanos() + ticks.symbolId() + Double.doubleToRawLongBits(price.get()) + size.get();
        }
        return sum;
    }

    private long hash(TickCursor ticks) {
        record Tick(long time, String symbol, double price, long size) {}
        TickCursor.DoubleField price = ticks.doubleField("price");
        TickCursor.LongField size = ticks.longField("size");
        long unit = data().scan().schema().column("ts").type().equals(ColumnType.TIMESTAMP_NS) ? 1 : 1000;
        List<Tick> tied = new ArrayList<>();
        long result = 0;
        for (boolean more = ticks.next(); more; ) {
            Tick first = new Tick(ticks.timeNanos(), ticks.symbol(), price.get(), size.get());
            tied.clear();
            tied.add(first);
            for (more = ticks.next();
                    more && ticks.timeNanos() == first.time && ticks.symbol().equals(first.symbol);
                    more = ticks.next()) {
                tied.add(new Tick(first.time, first.symbol, price.get(), size.get()));
            }
            tied.sort(Comparator.comparingDouble(Tick::price).thenComparingLong(Tick::size));
            for (Tick tick : tied) {
                long hash = Drain.mix(Drain.mix(0, tick.time / unit), Arrays.hashCode(tick.symbol.getBytes(UTF_8)));
                result = Drain.mix(result, Drain.mix(Drain.mix(hash, Double.doubleToLongBits(tick.price)), tick.size));
            }
        }
        return result;
    }
}
