package io.ticklake.engine.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.model.Ticks;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What a chain reads, whichever step its filter or its selection follows. */
class PushdownTest {
    private static final int DAYS = 20;
    private static final Instant MIDDLE =
            Feeds.START.truncatedTo(ChronoUnit.DAYS).plus(Duration.ofDays(DAYS / 2));
    private static final Lake LAKE = TickLake.open(Stores.memory());

    private static Table table;

    @BeforeAll
    static void fill() {
        Random random = new Random(1);
        table = LAKE.createTable("t", TableSpec.trades());
        table.append(rows -> IntStream.range(0, DAYS * 2000)
                .forEach(i -> rows.tick(Feeds.START.plusMillis(i * 43_200L), "S" + i % 5)
                        .set("price", random.nextDouble())
                        .set("size", 1 + random.nextInt(1000))
                        .set("venue", "V" + random.nextInt(3))));
    }

    @AfterAll
    static void close() {
        LAKE.close();
    }

    @Test
    void selectingAfterAJoinReadsAsLittleAsSelectingBeforeIt() {
        long before = bytesRead(scan ->
                scan.select("ts").asOf(scan.select("size"), AsOf.inclusive()).select("size"));
        long after = bytesRead(scan -> scan.asOf(scan, AsOf.inclusive()).select("quote_size"));

        assertThat(after).isEqualTo(before).isLessThan(bytesRead(scan -> scan.asOf(scan, AsOf.inclusive())) / 2);
    }

    @Test
    void aDayAtTheEndOfAChainIsAllThatItsTablesRead() {
        Function<Scan, TickSource> chain = scan -> Replay.of(scan.with("value", "price * size"), scan)
                .asRows()
                .bars(Bars.every(Duration.ofMinutes(5)))
                .bars(Bars.daily());

        assertThat(bytesRead(chain.andThen(bars -> bars.between(MIDDLE, MIDDLE.plus(Duration.ofDays(1))))))
                .isLessThan(bytesRead(chain) * 4 / DAYS);
    }

    @Test
    void aJoinSearchesComputedQuotesBackwardsFromItsFirstTrade() {
        Function<Scan, TickSource> bars = scan -> scan.symbols("S1").bars(Bars.every(Duration.ofHours(1)));
        Scan trades = table.scan().symbols("S1").between(MIDDLE, MIDDLE.plusSeconds(3600));

        assertThat(bytesRead(bars.andThen(quotes -> trades.asOf(quotes, AsOf.inclusive()))))
                .isLessThan(bytesRead(bars) * 5 / DAYS);
    }

    @Test
    void thePlanShowsWhatReachedEachTable() {
        String name = BulkAccess.inputs(table.scan()).get(0);
        TickSource chain = table.scan()
                .with("unused", "size * 2")
                .asOf(table.scan().where("price * size > 10"), AsOf.inclusive().by("venue"))
                .where("size > 7")
                .select("quote_price");

        assertThat(chain.describe().replace(name, "T")).isEqualTo("""
                select quote_price, ts, symbol
                  where size >= 8
                    as-of join for price: the last quote at or before, by venue
                      scan T for ts, symbol, size, venue where size >= 8; in replay order
                      by symbol, venue
                        where price * size > 10
                          scan T for ts, symbol, price, size, venue; in order within each symbol
                """);
    }

    private static long bytesRead(Function<Scan, TickSource> chain) {
        Meter meter = new Meter();
        assertThat(Ticks.scan(chain.apply(table.scan().meteredBy(meter)))).isNotEmpty();
        return meter.usage().dataBytesRead();
    }
}
