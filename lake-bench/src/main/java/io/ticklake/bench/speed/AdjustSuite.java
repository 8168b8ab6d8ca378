package io.ticklake.bench.speed;

import static java.util.Objects.requireNonNull;

import io.ticklake.Lake;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.bench.Drain;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.market.Actions;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Param;

/**
 * A replay of four columns, plain or adjusted, which reads every value as a double. Each symbol pays a dividend, every tenth
 * splits, and one changes its ticker. Making the step, which reads the actions, is timed too.
 */
public class AdjustSuite extends ReadSuite {
    private static final int SYMBOLS_PER_SPLIT = 10;
    private static final int SPLIT = 2;

    @Param({"false", "true"})
    public boolean adjusted;

    private @Nullable Lake reference;

    @Override
    protected void prepare() {
        reference = TickLake.open(Stores.memory(), LakeOptions.defaults());
        List<String> symbols = data().workload().symbols();
        reference.createTable("actions", Actions.spec()).append(rows -> {
            for (int i = 0; i < symbols.size(); i++) {
                rows.tick(actionTime(i), symbols.get(i))
                        .set("dividend", 0.05)
                        .set("split", i % SYMBOLS_PER_SPLIT == 0 ? SPLIT : 1);
            }
            rows.tick(actionTime(0), "RENAMED").set("new_symbol", symbols.get(1));
        });
    }

    @Override
    protected String resultName() {
        return "Adjust-" + adjusted;
    }

    @Override
    protected long onTickLake(Drain drain) throws IOException {
        TickSource plain = data().scan().select("ts", "symbol", "price", "size");
        TickSource rows =
                adjusted ? Actions.of(requireNonNull(reference).scan("actions")).adjust(plain) : plain;
        if (!drain.isTimed()) {
            return data().run(rows.with("size", "cast(size as double)").select("ts", "size"), drain);
        }
        try (TickCursor ticks = rows.replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            TickCursor.DoubleField size = ticks.doubleField("size");
            long sum = 0;
            while (ticks.next()) {
                sum += ticks.timeNanos() + ticks.symbolId() + Double.doubleToRawLongBits(price.get() + size.get());
            }
            return sum;
        }
    }

    /** Only the sizes, for the check: DuckDB is not timed here, and the tests compare prices with a model. */
    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        StringBuilder split = new StringBuilder("false");
        List<String> symbols = data().workload().symbols();
        for (int i = 0; adjusted && i < symbols.size(); i += SYMBOLS_PER_SPLIT) {
            split.append(" OR (symbol = " + DuckDb.literal(symbols.get(i)) + " AND epoch(ts) >= "
                    + actionTime(i).getEpochSecond() + ")");
        }
        return data().run(
                        "SELECT ts, size::DOUBLE / CASE WHEN " + split + " THEN " + SPLIT + " ELSE 1 END FROM "
                                + data().from(peer),
                        drain);
    }

    /** The symbols take the sessions after the first in turn. At noon, an action follows some ticks even in a lone session. */
    private Instant actionTime(int symbol) {
        List<LocalDate> dates = data().workload().dates();
        return data().scan()
                .session()
                .start(dates.get(dates.size() - 1 - (symbol + dates.size() / 2) % Math.max(1, dates.size() - 1)))
                .plus(Duration.ofHours(12));
    }
}
