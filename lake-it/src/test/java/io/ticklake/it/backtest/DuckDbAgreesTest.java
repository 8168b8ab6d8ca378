package io.ticklake.it.backtest;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickSource;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Export;
import io.ticklake.importer.Importer;
import io.ticklake.importer.Mapping;
import io.ticklake.importer.Workload;
import io.ticklake.internal.AsOfRule;
import io.ticklake.internal.Hidden;
import io.ticklake.it.DuckDb;
import io.ticklake.it.ReferenceData;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/**
 * Bars and as-of joins equal DuckDB's, with its ties broken by input row. DuckDB sees the views {@code trades} and {@code
 * quotes}, whose times {@code t} are in microseconds and whose row numbers are {@code n}. The quarter is cut to two sessions
 * unless {@code -Dticklake.fullSize} is given.
 */
class DuckDbAgreesTest {
    private static final long MINUTE = 60_000_000;

    @TempDir
    Path folder;

    private Lake lake;
    private Connection duck;

    @BeforeEach
    void open() throws SQLException {
        lake = TickLake.open(folder);
        duck = DuckDb.connect();
        execute("SET temp_directory = '" + folder.resolve("spill") + "'");
    }

    @AfterEach
    void close() throws SQLException {
        duck.close();
        lake.close();
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void onTheQuarter() throws SQLException {
        Workload quarter = Boolean.getBoolean("ticklake.fullSize")
                ? Workload.quarter()
                : Workload.quarter().sessions(2);
        Map.of("trades", quarter, "quotes", quarter.quotes())
                .forEach((name, workload) -> workload.appendTo(lake.createTable(name, workload.spec())));
        for (String name : List.of("trades", "quotes")) {
            execute("CREATE VIEW " + name + " AS SELECT *, epoch_us(ts) t, file_row_number n FROM read_parquet('"
                    + folder.resolve(name) + "/*/*.parquet', file_row_number = true)");
        }
        Scan trades = lake.table("trades").scan();

        assertBars(trades.bars(Bars.every(Duration.ofMinutes(1))), "t - t % " + MINUTE, "epoch_us(ts)");
        // New York's trading hours lie within one UTC day, as does the midnight that starts its session.
        assertBars(trades.bars(Bars.daily()), "t // 86400000000", "epoch_us(ts) // 86400000000");
        assertThat(DuckDb.rows(duck, "SELECT count(*), sum(ticks) FROM ours"))
                .containsExactly(List.of(200L * quarter.sessions(), trades.count()));
        assertJoin(AsOf.inclusive());
    }

    @Test
    void onTardisTradesAndQuotes() throws SQLException {
        for (String name : List.of("trades", "quotes")) {
            Path file =
                    ReferenceData.folder("vendor").resolve("binance-futures_" + name + "_2020-02-22_BTCUSDT.csv.gz");
            Importer.into(lake, name).mapping(Mapping.preset("tardis")).load(file);
            execute("CREATE TABLE " + name + " AS SELECT *, timestamp t, row_number() OVER () n, "
                    + (name.equals("trades") ? "amount size" : "bid_price bid, ask_price ask") + " FROM '" + file
                    + "'");
        }
        assertBars(
                lake.table("trades")
                        .scan()
                        .bars(Bars.every(Duration.ofMinutes(1)).size("amount")),
                "t - t % " + MINUTE,
                "epoch_us(ts)");
        for (AsOf rule : List.of(
                AsOf.inclusive(), AsOf.strictlyBefore(), AsOf.inclusive().within(Duration.ofMillis(20)))) {
            assertJoin(rule, "bid_price", "ask_price");
        }
    }

    @Test
    void onLeanTradesAndOneSidedQuotes() throws SQLException, IOException {
        loadLean();
        assertBars(
                lake.table("trades").scan().bars(Bars.every(Duration.ofMinutes(1))),
                "t - t % " + MINUTE,
                "epoch_us(ts)");
        for (AsOf rule : List.of(
                AsOf.inclusive(), AsOf.strictlyBefore().fill(), AsOf.inclusive().fill())) {
            assertJoin(rule);
        }
        String bothSidesKnown =
                "SELECT greatest(min(t) FILTER (bid IS NOT NULL), min(t) FILTER (ask IS NOT NULL)) FROM quotes";
        assertThat(DuckDb.rows(
                        duck,
                        "SELECT count(*) > 24000, count(*) FILTER (bid IS NULL OR ask IS NULL) FROM ours WHERE epoch_us(ts) >= ("
                                + bothSidesKnown + ")"))
                .containsExactly(List.of(true, 0L));
    }

    /** LEAN's quotes have one side each, so the chain first fills them, venue by venue. */
    @Test
    void aChainOfFiltersAJoinExpressionsAndBarsOfBarsOnLean() throws SQLException, IOException {
        loadLean();
        TickSource quotes = lake.table("quotes")
                .scan()
                .by("exchange")
                .with("bid", "fill(bid)")
                .with("ask", "fill(ask)")
                .where("bid < ask")
                .with("mid", "(bid + ask) / 2");
        TickSource spreads = lake.table("trades")
                .scan()
                .where("condition not like '%0020%'")
                .asOf(quotes, AsOf.strictlyBefore().by("exchange"))
                .with("spread_bp", "2e4 * abs(price - mid) / mid");
        TickSource hours = spreads.bars(
                        Bars.every(Duration.ofMinutes(1)).max("spread_bp").sum("spread_bp"))
                .bars(Bars.every(Duration.ofHours(1)).max("max_spread_bp").sum("sum_spread_bp"));
        share(lake.createTable("hours", hours).scan());

        assertThat(DuckDb.rows(duck, """
                        WITH filled AS (
                            SELECT venue, t, n, last_value(bid IGNORE NULLS) OVER w b, last_value(ask IGNORE NULLS) OVER w a
                            FROM quotes WINDOW w AS (PARTITION BY venue ORDER BY t, n)),
                        mids AS (
                            SELECT venue, t, (b + a) / 2 mid FROM filled WHERE b < a QUALIFY n = max(n) OVER (PARTITION BY venue, t)),
                        spreads AS (
                            SELECT trades.*, 2e4 * abs(price - mid) / mid bp FROM trades
                            ASOF LEFT JOIN mids ON trades.venue = mids.venue AND trades.t > mids.t WHERE condition NOT LIKE '%0020%'),
                        theirs AS (
                            SELECT t - t % 3600000000 bar, arg_min(price, n) o, max(price) h, min(price) l, arg_max(price, n) c, sum(size) v,
                                sum(price * size) / sum(size) w, count(*) k, max(bp) widest, sum(bp) total
                            FROM spreads GROUP BY ALL)
                        SELECT count(total) > 6, sum(k) BETWEEN 10000 AND (SELECT count(*) - 1 FROM trades),
                            count(*) FILTER ((open = o AND high = h AND low = l AND close = c AND ticks = k AND volume = v
                                AND abs(vwap / w - 1) < 1e-12 AND max_spread_bp IS NOT DISTINCT FROM widest
                                AND abs(coalesce(sum_spread_bp, -1) - coalesce(total, -1)) < 1e-6) IS NOT TRUE)
                        FROM theirs FULL JOIN ours ON bar = epoch_us(ts)
                        """))
                .as("there are spreads, the filter drops some trades, and no bar differs")
                .containsExactly(List.of(true, true, 0L));
    }

    private void loadLean() throws SQLException, IOException {
        long midnight = Instant.parse("2013-10-07T04:00:00Z").toEpochMilli();
        Map<String, String> columns = Map.of(
                "trade",
                "column1 / 10000 price, column2 size, column3 venue, column4::VARCHAR AS condition",
                "quote",
                "nullif(column1, 0) / 10000 bid, nullif(column3, 0) / 10000 ask, column5 venue");
        for (String kind : columns.keySet()) {
            Path zip = ReferenceData.folder("vendor").resolve("lean_ibm_20131007_" + kind + ".zip");
            Importer.into(lake, kind + "s").mapping(Mapping.preset("lean")).load(zip);
            try (ZipInputStream entries = new ZipInputStream(Files.newInputStream(zip))) {
                entries.getNextEntry();
                Files.copy(entries, folder.resolve(kind + ".csv"));
            }
            execute("CREATE TABLE " + kind + "s AS SELECT 'IBM' symbol, (" + midnight
                    + " + column0) * 1000 t, row_number() OVER () n, " + columns.get(kind) + " FROM read_csv('"
                    + folder.resolve(kind + ".csv") + "', header = false, sample_size = -1)");
        }
    }

    /** Sums may differ in their last bits, as DuckDB adds in no fixed order. */
    private void assertBars(TickSource bars, String barOfTrade, String barOfOurs) throws SQLException {
        share(bars);
        assertThat(DuckDb.rows(duck, """
                WITH theirs AS (
                    SELECT symbol, %s bar, arg_min(price, t::HUGEINT * 1000000000 + n) o, max(price) h, min(price) l,
                        arg_max(price, t::HUGEINT * 1000000000 + n) c, sum(size) v, sum(price * size) / sum(size) w, count(*) k
                    FROM trades GROUP BY ALL)
                SELECT count(*) > 100, count(*) FILTER ((open = o AND high = h AND low = l AND close = c AND ticks = k
                    AND abs(volume / v - 1) < 1e-12 AND abs(vwap / w - 1) < 1e-12) IS NOT TRUE)
                FROM theirs FULL JOIN ours ON theirs.symbol = ours.symbol AND bar = %s
                """.formatted(barOfTrade, barOfOurs)))
                .as("there are bars, and none differs")
                .containsExactly(List.of(true, 0L));
    }

    private void assertJoin(AsOf rule) throws SQLException {
        assertJoin(rule, "bid", "ask");
    }

    private void assertJoin(AsOf asOf, String bid, String ask) throws SQLException {
        AsOfRule rule = Hidden.AS_OF_RULE.of(asOf);
        share(lake.table("trades")
                .scan()
                .select("ts", "symbol", "price")
                .asOf(lake.table("quotes").scan().select("ts", bid, ask), asOf));
        String carried = "last_value(%1$s IGNORE NULLS) OVER (PARTITION BY symbol ORDER BY t, n) %1$s";
        String sides = rule.fills() ? carried.formatted("bid") + ", " + carried.formatted("ask") : "bid, ask";
        String fresh = rule.tolerance() == null
                ? "true"
                : "trades.t - last.t <= " + rule.tolerance().toNanos() / 1000;
        // A sum of hashes compares two bags of rows without sorting either.
        String summary =
                "SELECT count(*), count(qt) > 50, sum(hash(t, symbol, price, qt, bid, ask) >> 32) FROM (%s) AS joined(t, symbol, price, qt, bid, ask)";
        List<List<Object>> theirs =
                DuckDb.rows(duck, summary.formatted("""
                WITH last AS (SELECT symbol, t, %1$s FROM quotes QUALIFY n = max(n) OVER (PARTITION BY symbol, t))
                SELECT trades.t, trades.symbol, price, if(%2$s, last.t, NULL), if(%2$s, bid, NULL), if(%2$s, ask, NULL)
                FROM trades ASOF LEFT JOIN last ON trades.symbol = last.symbol AND trades.t %3$s last.t
                """.formatted(sides, fresh, rule.strict() ? ">" : ">=")));

        assertThat(DuckDb.rows(
                        duck,
                        summary.formatted("SELECT epoch_us(ts), symbol, price, epoch_us(quote_ts), " + bid + ", " + ask
                                + " FROM ours")))
                .as(rule.toString())
                .isEqualTo(theirs);
        assertThat(theirs.get(0).get(1)).isEqualTo(true);
    }

    /** Shows DuckDB a result as the view {@code ours}. */
    private void share(TickSource result) throws SQLException {
        Path file = folder.resolve(UUID.randomUUID() + ".parquet");
        Export.of(result).to(file);
        execute("CREATE OR REPLACE VIEW ours AS FROM '" + file + "'");
    }

    private void execute(String sql) throws SQLException {
        try (Statement statement = duck.createStatement()) {
            statement.execute(sql);
        }
    }
}
