package io.ticklake.engine.backtest;

import static io.ticklake.engine.model.Ticks.row;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.Hidden;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.junit.jupiter.api.Test;

class AsOfTest {
    @Property(tries = 40, seed = "13", shrinking = ShrinkingMode.OFF)
    void joinsEqualANaiveSearchUnderHeavyTies(@ForAll long seed, @ForAll boolean sequenced) {
        RandomData data = new RandomData(seed);
        try (Lake lake = TickLake.open(Stores.memory())) {
            List<List<Object>> trades =
                    Feeds.fill(lake, "trades", Feeds.spec(data, sequenced, "price", "other"), data, 40);
            List<List<Object>> quotes =
                    Feeds.fill(lake, "quotes", Feeds.spec(data, sequenced, "bid", "ask"), data, data.oneOf(0, 5, 100));
            for (int query = 0; query < 5; query++) {
                Random random = data.random();
                AsOf rule = randomRule(random, data, sequenced);
                Instant from = Feeds.START.plusSeconds(random.nextInt(7) * 43_200L + 50);
                List<String> symbols = data.oneOf(List.of("A", "B", "C", "RARE"), List.of("B"));
                TickSource joined = lake.table("trades")
                        .scan()
                        .from(from)
                        .symbols(symbols)
                        .asOf(lake.table("quotes").scan(), rule);

                assertThat(joined.schema().names())
                        .containsExactly(
                                "ts",
                                "symbol",
                                "seq",
                                "price",
                                "other",
                                "size",
                                "quote_ts",
                                "quote_seq",
                                "bid",
                                "ask",
                                "quote_size");
                assertThat(Ticks.scan(joined))
                        .as(rule + " from " + from)
                        .isEqualTo(trades.stream()
                                .filter(trade -> !Feeds.time(trade).isBefore(from) && symbols.contains(trade.get(1)))
                                .map(trade -> naive(trade, quotes, rule))
                                .toList());

                Map<Object, List<Object>> last = new LinkedHashMap<>();
                quotes.stream()
                        .filter(quote -> Feeds.time(quote).isBefore(from))
                        .forEach(quote -> {
                            last.remove(quote.get(1));
                            last.put(quote.get(1), quote);
                        });
                assertThat(Ticks.replay(lake.table("quotes").scan().lastBefore(from)))
                        .isEqualTo(List.copyOf(last.values()));
            }
        }
    }

    @Test
    void ofQuotesThatShareATradesTimeAcrossFilesTheLastIsTakenOrElseTheEarlierOne() {
        Instant now = Feeds.START.plusSeconds(10);
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table quotes = lake.createTable("quotes", TableSpec.trades());
            quotes.append(rows -> rows.tick(now, "A")
                    .set("price", 2)
                    .set("size", 1)
                    .tick(now.minusSeconds(3), "A")
                    .set("price", 1)
                    .set("size", 1));
            quotes.append(rows -> rows.tick(now, "A")
                    .set("price", 3)
                    .set("size", 1)
                    .tick(now, "A")
                    .set("price", 4)
                    .set("size", 1));
            Table trades = lake.createTable("trades", TableSpec.trades());
            trades.append(rows -> rows.tick(now, "A").set("price", 9).set("size", 1));

            assertThat(Stream.of(
                                    AsOf.inclusive(),
                                    AsOf.strictlyBefore(),
                                    AsOf.strictlyBefore().within(Duration.ofSeconds(3)),
                                    AsOf.strictlyBefore()
                                            .within(Duration.ofSeconds(3).minusNanos(1)))
                            .map(rule -> Ticks.scan(trades.scan()
                                            .asOf(quotes.scan(), rule)
                                            .select("quote_price"))
                                    .get(0)
                                    .get(0)))
                    .containsExactly(4.0, 1.0, 1.0, null);
        }
    }

    @Test
    void quotesCarryOverManyPiecesAndWindows() {
        try (Lake lake = TickLake.open(Stores.memory(), LakeOptions.defaults().memoryBytes(24 << 20))) {
            Table quotes = lake.createTable("quotes", TableSpec.trades());
            quotes.append(rows -> IntStream.range(0, 150_000)
                    .forEach(i -> rows.tick(Feeds.START.plusSeconds(i), i == 1 ? "ONCE" : "A")
                            .set("price", i)
                            .set("size", 1)
                            .set("venue", i % 50_000 == 1 ? "V" + i : null)));
            Table trades = lake.createTable("trades", TableSpec.trades());
            trades.append(rows -> IntStream.range(0, 75_000)
                    .forEach(i -> rows.tick(Feeds.START.plusSeconds(2L * i), i % 1000 == 999 ? "ONCE" : "A")
                            .set("price", 2 * i)
                            .set("size", 1)));

            assertThat(Ticks.replay(trades.scan()
                            .select("symbol", "price")
                            .asOf(
                                    quotes.scan().select("price", "venue"),
                                    AsOf.inclusive().fill())))
                    .isEqualTo(IntStream.range(0, 75_000)
                            .mapToObj(i -> i % 1000 == 999
                                    ? row("ONCE", 2.0 * i, 1.0, "V1")
                                    : row(
                                            "A",
                                            2.0 * i,
                                            2.0 * i,
                                            2 * i > 100_000 ? "V100001" : 2 * i > 50_000 ? "V50001" : null))
                            .toList());
        }
    }

    @Test
    void lookingBackReadsLittleOfTheHistory() {
        try (Lake lake = TickLake.open(Stores.memory())) {
            Table table = lake.createTable("t", TableSpec.trades());
            Random random = new Random(4);
            table.append(rows -> IntStream.range(0, 100_000)
                    .forEach(i -> rows.tick(Feeds.START.plusMillis(i * 34_560L), "S" + i % 5)
                            .set("price", random.nextDouble())
                            .set("size", 1)));
            Instant end = Feeds.START.plus(Duration.ofDays(40));
            long stored = table.snapshot().files().stream()
                    .mapToLong(Snapshot.DataFile::bytes)
                    .sum();
            Meter named = new Meter();
            Meter all = new Meter();

            assertThat(Ticks.scan(
                            table.scan().symbols("S1", "S2").meteredBy(named).lastBefore(end)))
                    .hasSize(2);
            assertThat(Ticks.scan(table.scan().meteredBy(all).lastBefore(end))).hasSize(5);
            assertThat(named.usage().gets()).isLessThan(5);
            assertThat(all.usage().dataBytesRead()).isLessThan(stored / 20);
        }
    }

    private static List<Object> naive(List<Object> trade, List<List<Object>> quotes, AsOf asOf) {
        AsOfRule rule = Hidden.AS_OF_RULE.of(asOf);
        Comparator<List<Object>> order =
                Comparator.comparing(Feeds::time).thenComparing(row -> rule.sequenced() ? (Long) row.get(2) : 0L);
        List<Object> inForce = new ArrayList<>(Collections.nCopies(6, null));
        for (List<Object> quote : quotes) {
            boolean fresh = rule.tolerance() == null
                    || !Feeds.time(quote).plus(rule.tolerance()).isBefore(Feeds.time(trade));
            if (fresh && quote.get(1).equals(trade.get(1)) && order.compare(quote, trade) < (rule.strict() ? 0 : 1)) {
                IntStream.range(0, 6)
                        .filter(column -> quote.get(column) != null || !rule.fills())
                        .forEach(column -> inForce.set(column, quote.get(column)));
            }
        }
        inForce.remove(1);
        return Stream.concat(trade.stream(), inForce.stream()).toList();
    }

    private static AsOf randomRule(Random random, RandomData data, boolean sequenced) {
        AsOf rule = random.nextBoolean() ? AsOf.strictlyBefore() : AsOf.inclusive();
        Duration tolerance = data.oneOf(null, null, Duration.ZERO, Duration.ofSeconds(25), Duration.ofDays(1));
        rule = tolerance == null ? rule : rule.within(tolerance);
        rule = random.nextBoolean() ? rule.fill() : rule;
        rule = sequenced && random.nextBoolean() ? rule.bySequence() : rule;
        return rule;
    }
}
