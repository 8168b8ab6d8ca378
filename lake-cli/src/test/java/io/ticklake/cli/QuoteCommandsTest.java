package io.ticklake.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Lake;
import io.ticklake.engine.TickLake;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Joins, last values and the best quote. */
class QuoteCommandsTest extends QueryFixture {
    private static final String QUOTES = "ts,symbol,bid,ask,venue / T10:00:00,A,1,9,X / T10:00:04,A,2,10,Y"
            + " / T10:00:04,SPY,50,51,X / T10:00:08,A,3,11,Y";

    @BeforeEach
    void importTables() {
        table("trades", "ts,symbol,price,size,venue / T10:00:05,A,10,1,X");
        table("quotes", QUOTES);
    }

    @Test
    void aJoinTakesAnOffsetADirectionASymbolOrAVenue() {
        String join = "asof lake/trades lake/quotes --columns bid";
        assertThat(query(join)).isEqualTo("2.0");
        assertThat(query(join + " --offset 3s")).isEqualTo("3.0");
        assertThat(query(join + " --offset -2s")).isEqualTo("1.0");
        assertThat(query(join + " --forward")).isEqualTo("3.0");
        assertThat(query(join + ",price --forward --within 2s")).isEqualTo(",10.0");
        assertThat(query(join + " --against SPY")).isEqualTo("50.0");
        assertThat(query(join + " --by venue")).isEqualTo("1.0");
        assertThat(badUsage(join + " --forward --fill")).contains("cannot fill");
        assertThat(badUsage(join + " --offset soon")).contains("not a duration");
        assertThat(failure(join + " --by big --with big=size>1"))
                .contains("--by applies to " + path("quotes") + " too");
    }

    @Test
    void aJoinAgainstOneSymbolTellsOnlyOfThatOne() {
        table("index", "ts,symbol,bid / T10:00:00,SPY,50");
        assertThat(run("asof lake/trades lake/index --against SPY --symbols A --limit 1")
                        .err())
                .isEmpty();
        assertThat(run("asof lake/trades lake/index --against SPX").err()).contains("No tick of SPX");
    }

    @Test
    void withAndWhereAreForTheTradesAndComputeAndHavingForTheResult() {
        String join = "asof lake/trades lake/quotes --from 2025-03-10T10:00:05Z --where 'venue = `X`' --with p=price*2";
        assertThat(query(join + " --compute 'edge=p - bid' --having 'bid < ask' --columns edge,quote_venue"))
                .isEqualTo("18.0,Y");
        assertThat(failure(join + " --where bid>0")).contains("Unknown column 'bid'");
    }

    @Test
    void quotesByVenueJoinTradesWithoutOneAsAdvised() {
        table("venues", QUOTES, "--series", "venue");
        table("plain", "ts,symbol,price / T10:00:05,A,10");
        assertThat(failure("asof lake/plain lake/venues")).contains("--by symbol");
        assertThat(query("asof lake/plain lake/venues --by symbol --columns bid,venue"))
                .isEqualTo("2.0,Y");
    }

    @Test
    void anAgeBoundsEachFilledValue() {
        table("sides", "ts,symbol,bid,ask / 2025-03-06T10:00:00Z,A,1, / T10:00:04.5,A,,9");
        String last = "last lake/sides --columns bid,ask --fill";
        assertThat(query("asof lake/trades lake/sides --fill --columns bid,ask"))
                .isEqualTo("1.0,9.0");
        assertThat(query("asof lake/trades lake/sides --fill --within 1s --columns bid,ask"))
                .isEqualTo(",9.0");
        assertThat(query(last)).isEqualTo("1.0,9.0");
        assertThat(badUsage(last + " --within 1s")).contains("--before");
        assertThat(query(last + " --within 1s --before 2025-03-10T10:00:05Z")).isEqualTo(",9.0");
    }

    @Test
    void consolidateGivesTheBestOfTheVenuesThatAreFresh() {
        assertThat(
                        query(
                                "consolidate lake/quotes --across venue --within 5s --symbols A --columns bid,bid_venue,ask,ask_venue"))
                .isEqualTo("1.0,X,9.0,X / 2.0,Y,9.0,X / 3.0,Y,11.0,Y");
        assertThat(badUsage("consolidate lake/quotes")).contains("--within");
    }

    @Test
    void pricesOfOtherNamesAreConsolidatedAsAdvised() {
        table("odd", "ts,symbol,buy,sell,venue / T10:00:00,A,1,9,X / T10:00:01,A,2,10,Y");
        String best = "consolidate lake/odd --within 5s";
        assertThat(failure(best)).contains("--with bid=COLUMN");
        assertThat(failure(best + " --with bid=buy")).contains("--with ask=COLUMN");
        assertThat(query(best + " --with bid=buy --with ask=sell --columns bid,ask"))
                .isEqualTo("1.0,9.0 / 2.0,9.0");
    }

    @Test
    void onlyAMergeNeedsLeaveToLookAhead() {
        run("asof lake/trades lake/quotes --forward --output none");
        run("asof lake/trades lake/quotes --offset 3s --into lake/marks");
        for (String alone : new String[] {"", "--output none", "--fingerprint", "--out lake/marks.arrow"}) {
            assertThat(run("replay lake/marks --stats " + alone)
                            .stats()
                            .get("rows")
                            .asInt())
                    .isOne();
        }
        assertThat(run("tail lake/marks --version 1 --idle 0 --output none --stats")
                        .stats()
                        .get("rows")
                        .asInt())
                .isOne();
        for (String merged : new String[] {"", "--output none", "--fingerprint --limit 5", "--into lake/all"}) {
            String merge = "replay lake/quotes lake/marks --stats " + merged;
            assertThat(failure(merge)).contains("--allow-look-ahead");
            assertThat(run(merge + " --allow-look-ahead").stats().get("rows").asInt())
                    .isEqualTo(5);
        }
        assertThat(failure("replay lake/all lake/trades")).contains("--allow-look-ahead");
    }

    @Test
    void aColumnThatIsChosenAfterAJoinCostsWhatItWouldBefore() {
        generate();
        long before;
        try (Lake lake = TickLake.open(folder.resolve("lake"))) {
            Drain.scan(lake.scan("t").select("price").asOf(lake.scan("q").select("bid"), AsOf.inclusive()));
            before = lake.usage().dataBytesRead();
        }
        assertThat(dataBytes("asof lake/t lake/q --columns price,bid"))
                .isEqualTo(before)
                .isLessThan(dataBytes("asof lake/t lake/q"));
    }

    @Test
    void aChainOfStoredStepsEqualsDuckDb() throws SQLException {
        generate();
        run("scan lake/q --where 'bid < ask' --with 'mid=(bid + ask) / 2' --into lake/mids");
        run("asof lake/t lake/mids --strict --compute 'bp=2e4 * abs(price - mid) / mid' --into lake/spreads");
        run("bars lake/spreads --max bp --into lake/minutes");
        run("bars lake/minutes --every 1h --max max_bp --out lake/hours.parquet");
        run("replay lake/t --out lake/t.parquet");
        run("replay lake/q --out lake/q.parquet");
        String sql = """
                WITH mids AS (SELECT ts, symbol, arg_max((bid + ask) / 2, file_row_number) mid
                    FROM read_parquet('LAKE/q.parquet', file_row_number = true) WHERE bid < ask GROUP BY ALL),
                expected AS (SELECT symbol, epoch_us(t.ts) // 3600000000 AS start, max(price) high, sum(size) volume,
                    max(2e4 * abs(price - mid) / mid) bp FROM 'LAKE/t.parquet' t
                    ASOF LEFT JOIN (SELECT ts quoted, symbol s, mid FROM mids) ON symbol = s AND t.ts > quoted GROUP BY ALL),
                got AS (SELECT symbol, epoch_us(ts) // 3600000000 AS start, high, volume, max_bp FROM 'LAKE/hours.parquet')
                SELECT count(*), count(*) FILTER (e.high = g.high AND e.volume = g.volume AND bp = max_bp)
                FROM expected e FULL JOIN got g USING (symbol, start)""";
        try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
                Statement statement = duck.createStatement()) {
            statement.execute("SET autoinstall_known_extensions = false; SET autoload_known_extensions = false");
            try (ResultSet counts = statement.executeQuery(
                    sql.replace("LAKE", folder.resolve("lake").toString()))) {
                assertThat(counts.next()).isTrue();
                assertThat(counts.getLong(2)).isEqualTo(counts.getLong(1)).isEqualTo(700);
            }
        }
    }

    private void generate() {
        run("generate lake/t --sessions 1");
        run("generate lake/q --sessions 1 --quotes");
    }

    private long dataBytes(String line) {
        return run(line + " --output none --stats").stats().get("dataBytesRead").asLong();
    }
}
