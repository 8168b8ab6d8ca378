package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.BookEvents;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.store.Stores;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What adjusted rows hold, what they refuse, and what they read. */
class ActionsTest {
    private final Lake lake =
            TickLake.open(Stores.memory(), LakeOptions.defaults().memoryBytes(8 << 20));
    private final Table trades = lake.createTable("trades", TableSpec.trades());
    private final Table actions = lake.createTable("actions", Actions.spec());

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void aSplitAndADividendAreUndoneFromTheStartOrBackFromALaterAnchor() {
        trade("A", 700, 10, 700, 10, 100, 70, 75, 70);
        act(2, "A", "split", 7);
        act(3, "A", "dividend", 25);

        assertThat(values(adjusting().adjust(trades.scan()))).isEqualTo("A 700 10, A 700 10, A 700 10, A 700 10");
        assertThat(values(adjusting().adjust(trades.scan()).from(day(3)))).isEqualTo("A 700 10");
        assertThat(values(adjusting().adjust(trades.scan().from(day(2))))).isEqualTo("A 100 70, A 100 70");
        assertThat(values(adjusting()
                        .dividends(Dividends.IGNORED)
                        .adjust(trades.scan())
                        .from(day(3))))
                .isEqualTo("A 525 10");
        assertThat(values(adjusting().inTermsOf(day(3)).adjust(trades.scan()).allowLookAhead()))
                .isEqualTo("A 75 70, A 75 70, A 75 70, A 75 70");
    }

    @Test
    void adjustingLeavesTheCachedTicksAsTheyWereTraded(@TempDir Path dir) {
        try (Lake cached =
                TickLake.open(dir.resolve("lake"), LakeOptions.defaults().replayCache(dir.resolve("cache"), 1 << 24))) {
            trade("A", 700, 10, 100, 70);
            act(1, "A", "split", 7);
            TickSource ticks = cached.createTable("trades", trades.scan()).scan();
            for (int run = 0; run < 2; run++) {
                assertThat(values(adjusting().adjust(ticks))).isEqualTo("A 700 10, A 700 10");
                assertThat(values(ticks)).isEqualTo("A 700 10, A 100 70");
            }
            assertThat(dir.resolve("cache")).isNotEmptyDirectory();
        }
    }

    @Test
    void pricesThatWereCarriedAcrossTimeAreRefused() {
        trade("A", 100, 10, 50, 20);
        act(1, "A", "split", 2);
        TickSource joined = trades.scan().asOf(trades.scan(), AsOf.strictlyBefore());
        TickSource filled = trades.scan().bars(Bars.every(Duration.ofHours(6)).fillGaps());

        for (TickSource lagged : List.of(
                joined,
                joined.select("price", "quote_price").with("bid", "quote_price").select("bid"),
                lake.createTable("joined", joined).scan(),
                filled,
                lake.createTable("filled", filled).scan(),
                Replay.of(trades.scan(), filled).asRows(),
                trades.scan().with("bid", "prev(price)"),
                trades.scan().with("bid", "price").with("ask", "price").consolidate("venue", Duration.ofDays(1)))) {
            assertThatThrownBy(() -> adjusting().adjust(lagged)).hasMessageContaining("Adjust first");
        }
        assertThat(values(adjusting().prices("price").sizes("size").adjust(joined)))
                .isEqualTo("A 100 10, A 100 10");
        assertThat(Rows.of(adjusting().adjust(filled.bars(Bars.daily())).select("close")))
                .containsExactly(List.of(100.0), List.of(100.0));
    }

    @Test
    void adjustedPricesAreNeitherAModelNorABooksEvents() {
        trade("A", 100, 10);
        TickSource adjusted = adjusting().adjust(trades.scan());
        BookEvents levels = BookEvents.ofLevels("price", "size").with(BookEvents.Role.BID, "side > 0");

        assertThatThrownBy(() -> adjusting().like(adjusted).adjust(trades.scan()))
                .hasMessageContaining("already");
        assertThatThrownBy(() -> Books.of(adjusted, levels).top(1)).hasMessageContaining("prices that were quoted");
    }

    @Test
    void aDividendFindsItsPriceBeneathStepsThatLeaveItAlone() {
        trade("A", 50, 1, 40, 1);
        act(1, "A", "dividend", 10);
        TickSource later = trades.scan().from(day(1).minusSeconds(1));

        for (TickSource rows : List.of(
                later.limit(5),
                later.with("change", "price - prev(price)"),
                later.asOf(trades.scan().select("venue"), AsOf.inclusive()))) {
            assertThat(values(adjusting().adjust(rows))).isEqualTo("A 50 1");
        }
    }

    @Test
    void sizesOfAnyMagnitudeStayExact() {
        trade("A", 50, Integer.MAX_VALUE, 25, Integer.MIN_VALUE, 25, -3, 25, 0);
        act(1, "A", "split", 2);
        assertThat(trades.scan().schema().column("size").type()).isEqualTo(ColumnType.INT32);
        assertThat(Rows.of(adjusting().adjust(trades.scan()).select("size")))
                .containsExactly(List.of(0x1p31 - 1), List.of(-0x1p30), List.of(-1.5), List.of(0.0));
    }

    @Test
    void barsOfARangeFindADividendsPriceBeforeIt() {
        trade("A", 50, 1, 40, 1);
        act(1, "A", "dividend", 10);
        TickSource later = trades.scan().from(day(1).minusSeconds(1));

        for (Bars bars : List.of(Bars.daily(), Bars.every(Duration.ofMinutes(5)), Bars.ofVolume(1))) {
            for (TickSource rows : List.of(later.bars(bars), later.bars(bars).where("volume > 0"))) {
                assertThat(Rows.of(adjusting().adjust(rows).select("close"))).containsExactly(List.of(50.0));
            }
        }
    }

    @Test
    void whatUsesLaterDataMustSaySo() {
        trade("A", 10, 1, 10, 1);
        TickSource backAdjusted = adjusting().inTermsOf(day(1)).adjust(trades.scan());

        for (TickSource ahead : List.of(
                backAdjusted,
                backAdjusted.bars(Bars.daily()),
                lake.createTable("stored", backAdjusted).scan(),
                adjusting().dividends(Dividends.EX_DATE_CLOSE).adjust(trades.scan()))) {
            assertThatThrownBy(ahead::replay).hasMessageContaining("allowLookAhead()");
        }
        assertThat(values(adjusting().inTermsOf(day(1)).adjust(trades.scan().from(day(1)))))
                .isEqualTo("A 10 1");
    }

    @Test
    void quotesGetTheFactorsOfTheirTrades() {
        trade("A", 100, 1, 100, 1, 50, 1);
        act(2, "A", "dividend", 50);
        Table quotes = lake.createTable(
                "quotes",
                TableSpec.of(Schema.of(
                        Column.required("ts", ColumnType.TIMESTAMP_NS),
                        Column.required("symbol", ColumnType.STRING),
                        Column.optional("bid", ColumnType.decimal(9, 2)),
                        Column.optional("ask_size", ColumnType.INT32))));
        quotes.append(rows -> {
            rows.tick(day(0), "A").set("bid", 75);
            rows.tick(day(2), "A").set("bid", 49.5).set("ask_size", 3);
        });

        assertThat(Rows.of(adjusting().like(trades.scan()).adjust(quotes.scan()).select("bid", "ask_size")))
                .containsExactly(Arrays.asList(75.0, null), List.of(99.0, 3.0));
        assertThatThrownBy(adjusting().like(trades.scan().from(day(2))).adjust(quotes.scan())::replay)
                .hasMessageContaining("allowLookAhead()");
    }

    @Test
    void aTickerThatPassesOnIsNeverJoinedToItsEarlierHolder() {
        trade("X", 10, 1, 500, 1, 500, 1);
        trades.append(
                rows -> rows.tick(day(1).plusSeconds(1), "Y").set("price", 5).set("size", 2));
        actions.append(rows -> {
            rows.tick(day(1), "X").set("new_symbol", "Y");
            rows.tick(day(1), "Y").set("split", 2);
        });

        assertThat(values(adjusting().adjust(trades.scan()))).isEqualTo("X 10 1, X 10 1, X#2 500 1, X#2 500 1");
        assertThat(values(adjusting().adjust(trades.scan(), List.of("X"))))
                .isEqualTo(values(adjusting().adjust(trades.scan())));
        assertThat(values(adjusting().adjust(trades.scan(), List.of("Y")))).isEqualTo("Y 5 2");
        assertThat(values(adjusting()
                        .inTermsOf(day(9))
                        .adjust(trades.scan(), List.of("Y"))
                        .allowLookAhead()))
                .isEqualTo("Y 5 2, Y 5 2");
    }

    @Test
    void aStoredTableKeepsToItsAnchor() {
        trade("A", 100, 1, 50, 2);
        act(1, "A", "split", 2);
        Table stored = lake.createTable(
                "stored",
                adjusting().adjust(trades.scan().between(day(0), day(1))).bars(Bars.daily()));
        Scan later = trades.scan().from(day(1));

        assertThatThrownBy(() -> stored.append(adjusting().adjust(later).bars(Bars.daily())))
                .hasMessageContaining("and the table's adjusted to 2024-01-01T00:00:00Z");
        assertThatThrownBy(() -> stored.append(later.bars(Bars.daily()))).hasMessageContaining("are as traded");
        assertThatThrownBy(() -> adjusting().adjust(lake.scan("stored"))).hasMessageContaining("already");
        stored.append(adjusting().inTermsOf(day(0)).adjust(later).bars(Bars.daily()));
        assertThat(Rows.of(stored.scan().select("close"))).containsExactly(List.of(100.0), List.of(100.0));
    }

    @Test
    void aTagPinsTheActionsToo() {
        trade("A", 100, 1, 50, 1);
        act(1, "A", "dividend", 50);
        lake.tag("study");
        act(1, "A", "dividend", 75);

        assertThat(values(adjusting().adjust(trades.scan()))).isEqualTo("A 100 1, A 200 1");
        assertThat(values(Actions.of(actions.at("study").scan())
                        .adjust(trades.at("study").scan())))
                .isEqualTo("A 100 1, A 100 1");
    }

    @Test
    void actionsMergeIntoAReplayBeforeTheTicksOfTheirInstant() {
        trades.append(rows -> rows.tick(day(1), "A").set("price", 1).set("size", 1));
        act(1, "A", "split", 3);

        try (TickCursor events = Replay.of(actions.scan(), trades.scan()).open()) {
            TickCursor.DoubleField split = events.doubleField("split");
            assertThat(events.next() ? split.get() : 0).isEqualTo(3);
            assertThat(events.next() ? events.source() : 0).isEqualTo(1);
        }
    }

    @Test
    void storedBarsAreAdjustedUnlessAnActionLiesInsideOne() {
        trade("A", 8, 1, 4, 2);
        act(1, "A", "split", 2);
        Scan daily = lake.createTable("daily", trades.scan().bars(Bars.daily())).scan();

        assertThat(Rows.of(adjusting().adjust(daily).select("open", "vwap", "volume", "ticks")))
                .containsExactly(List.of(8.0, 8.0, 1.0, 1.0), List.of(8.0, 8.0, 1.0, 1.0));
        assertThatThrownBy(adjusting().adjust(trades.scan().bars(Bars.every(Duration.ofDays(7))))::count)
                .hasMessageContaining("The action of A at 2024-01-02T00:00:00Z lies inside its bar");
    }

    @Test
    void aLatePartReadsOnlyItselfAndTheDayBeforeEachDividend() {
        trade("A", DoubleStream.generate(() -> 10).limit(2 * 100).toArray());
        act(20, "A", "dividend", 5);
        Meter meter = new Meter();

        assertThat(values(adjusting()
                        .adjust(trades.scan().meteredBy(meter).from(day(0)))
                        .from(day(99))))
                .isEqualTo("A 20 10");
        assertThat(meter.usage().gets()).isBetween(2L, 4L);
    }

    @Test
    void refusesWhatCannotBeRight() {
        trade("A", 10, 1, 10, 1);
        act(1, "A", "dividend", 10);
        assertThatThrownBy(adjusting().adjust(trades.scan())::count)
                .hasMessageContaining(
                        "The dividend of A at 2024-01-02T00:00:00Z is 10.0, and the share's price only 10.0");
        act(1, "A", "split", -2);
        assertThatThrownBy(adjusting().adjust(trades.scan())::count).hasMessageContaining("The split of A");
        assertThatThrownBy(() -> Actions.of(trades.scan())).hasMessageContaining("split or dividend or new_symbol");
        assertThatThrownBy(() -> adjusting().prices("venue").adjust(trades.scan()))
                .hasMessageContaining("'venue'");
        act(1, "A", "new_symbol", "C");
        act(1, "B", "new_symbol", "C");
        assertThatThrownBy(this::adjusting).hasMessageContaining("both become C");
    }

    @Test
    void actionsCountAgainstTheBudget() {
        trade("A", 10, 1);
        actions.append(rows -> IntStream.range(0, 40_000)
                .forEach(i -> rows.tick(day(1), "S" + i).set("split", 2)));

        assertThatThrownBy(adjusting().adjust(trades.scan())::count).isInstanceOf(MemoryBudgetException.class);
        assertThat(adjusting().adjust(trades.scan()).symbols("A").count()).isEqualTo(1);
    }

    private Actions adjusting() {
        return Actions.of(actions.scan());
    }

    /** A price and a size for noon of each day. */
    private void trade(String symbol, double... pricesAndSizes) {
        trades.append(rows -> IntStream.range(0, pricesAndSizes.length / 2)
                .forEach(day -> rows.tick(day(day).plus(Duration.ofHours(12)), symbol)
                        .set("price", pricesAndSizes[2 * day])
                        .set("size", pricesAndSizes[2 * day + 1])));
    }

    private void act(int day, String symbol, String column, Object value) {
        actions.append(rows -> rows.tick(day(day), symbol).set(column, value));
    }

    private static Instant day(int number) {
        return Instant.parse("2024-01-01T00:00:00Z").plus(Duration.ofDays(number));
    }

    private static String values(TickSource source) {
        return Rows.of(source.select("symbol", "price", "size")).stream()
                .map(row -> row.get(0) + " " + ((Double) row.get(1)).floatValue() + " " + row.get(2))
                .collect(Collectors.joining(", "))
                .replace(".0", "");
    }
}
