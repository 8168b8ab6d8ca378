package io.ticklake.bench.speed;

import io.ticklake.TickSource;
import io.ticklake.bench.Drain;
import io.ticklake.bench.DuckDb;
import io.ticklake.bench.Engine;
import io.ticklake.importer.Workload;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;

/** Each symbol's last tick before noon of the last day. DuckDB cannot know how far back to look, so it reads all history. */
public class LastBeforeSuite extends ReadSuite {
    @Override
    protected long onTickLake(Drain drain) throws IOException {
        TickSource last = data().scan().select("symbol", "ts", "price").lastBefore(noon());
        return data().run(drain == Drain.COUNT ? last : last.select("symbol", "ts"), drain);
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        return data().run(
                        "SELECT symbol, max(ts)" + (drain == Drain.COUNT ? ", arg_max(price, ts)" : "") + " FROM "
                                + data().from(peer) + " WHERE ts < " + DuckDb.literal(noon()) + " GROUP BY symbol",
                        drain);
    }

    private Instant noon() {
        Workload days = data().workload();
        return days.spec()
                .session()
                .start(days.dates().get(days.sessions() - 1))
                .plus(Duration.ofHours(12));
    }
}
