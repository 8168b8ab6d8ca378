package io.ticklake.engine.backtest;

import static io.ticklake.engine.model.Ticks.nanos;
import static io.ticklake.engine.model.Ticks.replay;
import static io.ticklake.engine.model.Ticks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.RandomData;
import io.ticklake.engine.model.Ticks;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables of bars: when their rows arrive, and the longer bars that they make. */
class StoredBarsTest {
    private static final Instant OPEN = Instant.parse("2025-03-14T10:00:00Z");
    private static final Bars FIVE_MINUTES = Bars.every(Duration.ofMinutes(5));

    /** As an import makes it: the end after time and symbol, and the vendor's own letter case. */
    private static final TableSpec VENDOR = TableSpec.of(Schema.of(
                    Column.required("ts", ColumnType.TIMESTAMP_US),
                    Column.required("symbol", ColumnType.STRING),
                    Column.required("end", ColumnType.TIMESTAMP_NS),
                    Column.optional("Open", ColumnType.DOUBLE),
                    Column.optional("High", ColumnType.DOUBLE),
                    Column.optional("Low", ColumnType.DOUBLE),
                    Column.optional("Close", ColumnType.DOUBLE),
                    Column.optional("Volume", ColumnType.INT32)))
            .bars(true);

    private final Lake lake =
            TickLake.open(Stores.memory(), LakeOptions.defaults().threads(2));

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
    void longerBarsAreThoseOfTheTicks(int seed) {
        RandomData data = new RandomData(seed);
        TableSpec spec = Feeds.spec(data, false, "price", "other")
                .session(Session.of(data.oneOf("UTC", "America/Chicago@17:00")));
        Feeds.fill(lake, "ticks", spec, data, 300);
        Scan ticks = lake.table("ticks").scan();
        TickSource shortBars = ticks.bars(Bars.every(Duration.ofSeconds(10)));
        Table stored = lake.createTable("bars", spec.schema(shortBars.schema()));
        Ticks.append(stored, replay(shortBars));

        for (Bars longer : List.of(
                Bars.every(Duration.ofSeconds(10)),
                Bars.every(Duration.ofSeconds(70)),
                Bars.daily(),
                FIVE_MINUTES.hours("12:01-13:00@UTC"))) {
            assertThat(stored.scan().bars(longer).schema()).isEqualTo(shortBars.schema());
            assertThat(replay(stored.scan().bars(longer)))
                    .isNotEmpty()
                    .usingRecursiveComparison()
                    .withEqualsForType(
                            (a, b) -> a == null || b == null ? Objects.equals(a, b) : Math.abs(a - b) < 1e-9,
                            Double.class)
                    .isEqualTo(replay(ticks.bars(longer)));
        }
    }

    @Test
    void whatTheStoredBarsLackIsNull() {
        Table table = vendor(
                bar(0, 1, 10.0, 15.0, 9.0, 12.0, 100),
                bar(1, 2, null, Double.NaN, null, null, 0),
                bar(4, 5, 12.0, 13.0, 8.0, 11.0, 50),
                bar(5, 6, 11.0, 11.0, 11.0, 11.0, null));

        assertThat(replay(table.scan().bars(FIVE_MINUTES)))
                .containsExactly(
                        row("A", minute(0), minute(5), 10.0, 15.0, 8.0, 11.0, 150L, null, null),
                        row("A", minute(5), minute(10), 11.0, 11.0, 11.0, 11.0, null, null, null));
        assertThat(Ticks.scan(table.scan().bars(FIVE_MINUTES)))
                .isEqualTo(replay(table.scan().bars(FIVE_MINUTES)));
    }

    @Test
    void longerBarsThatCannotBeRightAreRefused() {
        Scan scan = vendor(flat(0, 2), flat(2, 4), flat(4, 6)).scan();

        assertThatThrownBy(() -> replay(scan.bars(FIVE_MINUTES)))
                .hasMessageContaining("would be split at " + minute(5));
        assertThatThrownBy(() -> replay(scan.bars(Bars.every(Duration.ofMinutes(1)))))
                .hasMessageContaining("would be split");
        for (String hours : List.of("10:01-11:00", "09:00-10:03", "10:00:30-10:01")) {
            assertThatThrownBy(() -> replay(scan.bars(Bars.daily().hours(hours))))
                    .hasMessageContaining("would be split");
        }
        assertThat(replay(scan.bars(Bars.every(Duration.ofMinutes(6))))).hasSize(1);
        assertThatThrownBy(() -> scan.bars(Bars.ofTicks(10))).hasMessageContaining("a bar by ticks");
        assertThatThrownBy(() -> scan.bars(Bars.daily().price("close"))).hasMessageContaining("leave out Bars.price");
        Table closes = lake.createTable(
                "closes", TableSpec.of(new Schema(VENDOR.schema().columns().subList(0, 4))));
        assertThatThrownBy(() -> closes.scan().bars(Bars.daily())).hasMessageContaining("high, low, close");
    }

    @Test
    void barsThatOverlapOrLackAPriceAreRefusedUntilAFilterLeavesThemOut() {
        Scan scan = vendor(flat(0, 1), bar(0, 1, 2.0, 2.0, 2.0, 2.0, 1), bar(1, 2, 1.0, null, 1.0, 1.0, 1))
                .scan();

        assertThatThrownBy(() -> replay(scan.bars(FIVE_MINUTES))).hasMessageContaining("overlaps another");
        assertThatThrownBy(() -> replay(scan.where("open = 1").bars(FIVE_MINUTES)))
                .hasMessageContaining("lacks some of");
        assertThat(replay(scan.where("high = 1").bars(FIVE_MINUTES))).hasSize(1);
    }

    @Test
    void joinsAndLastValuesSeeABarOnlyFromItsEnd() {
        Table bars = vendor(bar(0, 1, 1.0, 1.0, 1.0, 1.0, 1), bar(1, 2, 2.0, 2.0, 2.0, 2.0, 1));
        Table trades = trades(1, 60, 119, 120);

        assertThat(replay(trades.scan().asOf(bars.scan(), AsOf.inclusive()).select("close")))
                .containsExactly(row((Object) null), row(1.0), row(1.0), row(2.0));
        assertThat(replay(bars.scan().lastBefore(minute(2).minusNanos(1)).select("close")))
                .containsExactly(row(1.0));
        assertThat(replay(bars.scan().lastBefore(minute(2)).select("close"))).containsExactly(row(2.0));
        assertThat(arrivals(bars.scan())).containsExactly(minute(1), minute(2));
    }

    @Test
    void noBarArrivesAfterTheEndOfARange() {
        Scan scan = vendor(flat(0, 60), flat(60, 120), flat(120, 24 * 60)).scan();
        LocalDate day = LocalDate.of(2025, 3, 14);

        assertThat(arrivals(scan.until(minute(119)))).containsExactly(minute(60));
        assertThat(arrivals(scan.between(OPEN, minute(120)))).containsExactly(minute(60), minute(120));
        assertThat(arrivals(scan.between(day, day.plusDays(1)))).containsExactly(minute(60), minute(120));
        assertThat(scan.until(minute(119)).count()).isOne();
        assertThat(scan.until(Instant.MAX).count()).isEqualTo(3);
    }

    @Test
    void ticksThatWereJoinedToBarsReplayAtTheirOwnTime() {
        TickSource joined = trades(1, 110).scan().asOf(vendor(flat(0, 1)).scan(), AsOf.inclusive());
        Table whole = lake.createTable("whole", TableSpec.of(joined.schema()));
        Ticks.append(whole, replay(joined));
        assertThat(arrivals(whole.scan())).containsExactly(OPEN.plusSeconds(1), OPEN.plusSeconds(110));

        // Without the quote's time, nothing in the columns tells these from bars.
        TickSource some = joined.select("ts", "symbol", "end", "close");
        Table guessed = lake.createTable("guessed", TableSpec.of(some.schema()));
        assertThatThrownBy(() -> Ticks.append(guessed, replay(some))).hasMessageContainingAll("Row 2", "bars(false)");
        Table told = lake.createTable("told", TableSpec.of(some.schema()).bars(false));
        Ticks.append(told, replay(some));
        assertThat(arrivals(told.scan())).isEqualTo(arrivals(whole.scan()));
    }

    private Table trades(int... seconds) {
        Table table = lake.createTable("trades", TableSpec.trades());
        table.append(rows -> IntStream.of(seconds)
                .forEach(second ->
                        rows.tick(OPEN.plusSeconds(second), "A").set("price", 1).set("size", 1)));
        return table;
    }

    private Table vendor(List<?>... bars) {
        Table table = lake.createTable("vendor", VENDOR);
        Ticks.append(table, Stream.of(bars).map(bar -> row(bar.toArray())).toList());
        return table;
    }

    private static List<Object> flat(int from, int to) {
        return bar(from, to, 1.0, 1.0, 1.0, 1.0, 1);
    }

    private static List<Object> bar(
            int from, int to, Double open, Double high, Double low, Double close, Integer volume) {
        return row(minute(from), "A", minute(to), open, high, low, close, volume);
    }

    private static Instant minute(int minutes) {
        return OPEN.plusSeconds(60L * minutes);
    }

    private static List<Instant> arrivals(TickSource source) {
        List<Instant> times = new ArrayList<>();
        Replay.of(source).run(tick -> times.add(nanos(tick.timeNanos())));
        return times;
    }
}
