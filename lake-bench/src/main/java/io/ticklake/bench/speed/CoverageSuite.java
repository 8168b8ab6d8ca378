package io.ticklake.bench.speed;

import io.ticklake.Coverage;
import io.ticklake.bench.Drain;
import io.ticklake.bench.Engine;
import java.io.IOException;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.LongStream;

/** Rows, first and last time and the longest gap, by symbol and date. */
public class CoverageSuite extends ReadSuite {
    @Override
    protected long onTickLake(Drain drain) {
        List<Coverage.Day> days = data().scan().coverage(Duration.ofMinutes(5)).days();
        return drain == Drain.COUNT
                ? days.size()
                : days.stream().mapToLong(CoverageSuite::hash).sum();
    }

    @Override
    protected long onDuckDb(Engine peer, Drain drain) throws SQLException, IOException {
        return data().run(
                        "SELECT symbol, count(*), min(t), max(t), coalesce(max(gap), 0) FROM (SELECT symbol, epoch_us(ts) t, t // 86400000000 d, t - lag(t) OVER (PARTITION BY symbol, d ORDER BY t) gap FROM "
                                + data().from(peer) + ") GROUP BY symbol, d",
                        drain);
    }

    private static long hash(Coverage.Day day) {
        return LongStream.of(
                        Drain.hash(day.symbol()),
                        day.rows(),
                        ChronoUnit.MICROS.between(Instant.EPOCH, day.first()),
                        ChronoUnit.MICROS.between(Instant.EPOCH, day.last()),
                        day.longestGap().toNanos() / 1000)
                .reduce(0, Drain::mix);
    }
}
