package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.market.CheckReport.Failure;
import io.ticklake.market.Checks.BuiltIn;
import io.ticklake.market.NaiveChecks.Quote;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ChecksTest {
    private static final Session NEW_YORK = Session.of("America/New_York");
    private static final Checks CHECKS = Checks.builtIn();
    private static final Checks ON_NYSE = CHECKS.calendar(Calendars.named("XNYS"));
    private static final TableSpec QUOTES = TableSpec.of(Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.required("symbol", ColumnType.STRING),
            Column.optional("venue", ColumnType.STRING),
            Column.optional("bid", ColumnType.DOUBLE),
            Column.optional("ask", ColumnType.DOUBLE)));

    private final ObjectStore store = Stores.memory();
    private final Lake lake = TickLake.open(store, LakeOptions.defaults());

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4, 5, 6})
    void randomQuotesFailAsTheManualSays(long seed) {
        Random random = new Random(seed);
        List<List<Quote>> series = new ArrayList<>();
        for (String symbol : List.of("A", "B", "C")) {
            series.add(randomQuotes(random, symbol, "both", true));
            series.add(randomQuotes(random, symbol, "single", false));
        }
        List<Quote> all = series.stream().flatMap(List::stream).toList();
        LocalDate last = all.stream().map(Quote::date).max(LocalDate::compareTo).orElseThrow();
        Duration limit = Duration.ofMinutes(20);

        CheckReport report =
                CHECKS.staleAfter(limit).rule("narrow", "ask - bid < 1").run(quotes(QUOTES.series("venue"), all));

        assertThat(report.rows()).isEqualTo(all.size());
        assertThat(report.rules().keySet()).containsExactlyElementsOf(NaiveChecks.RULES);
        assertThat(NaiveChecks.RULES).allMatch(rule -> report.count(rule) > 0);
        assertThat(report.failures())
                .containsExactlyElementsOf(series.stream()
                        .flatMap(one -> NaiveChecks.of(one, last, limit).stream())
                        .toList());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            100 100 100 50 50 50 50     | 0
            100 100 150 100 100 100     | 1
            100 100 100 5 5 100 100 100 | 2
            150 100 100 100 100 100 150 | 2
            100 100 109 100 100         | 0
            100 150 100                 | 1
            100 150                     | 0
            """)
    void aSpikeIsAnOutlierAndANewLevelIsNot(String prices, int outliers) {
        Table table = lake.createTable("trades", TableSpec.trades());
        table.append(rows -> List.of(prices.split(" "))
                .forEach(price -> rows.tick(at("03-10T10:00"), "A")
                        .set("price", Double.parseDouble(price))
                        .set("size", 1)));

        assertThat(CHECKS.run(table.scan()).count("outlier")).isEqualTo(outliers);
        assertThat(CHECKS.outlierPercent(2000).run(table.scan()).passed()).isTrue();
    }

    @Test
    void withACalendarOnlyOpenTimeCountsAndAFeedThatDiesIsStale() {
        List<Quote> quotes = new ArrayList<>();
        for (int minute = 0; minute < 390; minute++) {
            Instant time = at("03-10T09:30").plusSeconds(60L * minute);
            quotes.add(new Quote(time, "LIVE", null, 100 + minute / 100.0, 105.0));
            if (minute <= 150) {
                quotes.add(new Quote(time, "DIES", null, 100 + minute / 100.0, 105.0));
            }
        }
        quotes.add(new Quote(at("03-10T19:00"), "LIVE", null, 106.0, 105.0));
        Scan scan = quotes(QUOTES.session(NEW_YORK), quotes);

        assertThat(ON_NYSE.run(scan).failures())
                .containsExactly(new Failure(List.of("DIES"), date("03-10"), "stale", 1, at("03-10T12:00")));
        assertThat(ON_NYSE.run(scan.until(at("03-10T12:03"))).passed()).isTrue();
        assertThat(spelled(CHECKS.run(scan))).isEqualTo("LIVE 03-10 crossed, LIVE 03-10 stale");
    }

    @Test
    void aHolidayIsNotMissingAndALostDayIs() {
        Scan scan = trades("A 01-16", "A 01-17", "B 01-17", "A 01-22", "B 01-22", "A 01-23");
        String lost = "A 01-21 missing, B 01-21 missing, B 01-23 missing";

        assertThat(spelled(CHECKS.run(scan))).isEqualTo(lost);
        assertThat(spelled(ON_NYSE.run(scan))).isEqualTo(lost);
        assertThat(spelled(ON_NYSE.run(scan.bars(Bars.daily())))).isEqualTo(lost);
        assertThat(spelled(ON_NYSE.run(scan.bars(Bars.weekly())))).isEmpty();
        assertThat(CHECKS.calendar(Calendars.named("24/7")).run(scan).count("missing"))
                .isEqualTo(9);
    }

    @Test
    void weekendsCountWhereMostHaveRows() {
        String[] days = IntStream.rangeClosed(1, 23)
                .filter(day -> day != 15)
                .mapToObj(day -> "A 03-" + day / 10 + day % 10)
                .toArray(String[]::new);

        assertThat(spelled(CHECKS.run(trades(days)))).isEqualTo("A 03-15 missing");
    }

    @Test
    void aRangeKnowsItsSeriesFromEarlierRows() {
        Scan scan = trades("OLD 03-03", "A 03-12", "B 03-12", "A 03-13");
        Instant thursday = NEW_YORK.start(date("03-13"));
        Instant friday = NEW_YORK.start(date("03-14"));

        assertThat(spelled(CHECKS.run(scan.from(thursday)))).isEmpty();
        assertThat(spelled(CHECKS.run(scan.from(thursday), scan.until(thursday))))
                .isEqualTo("B 03-13 missing");
        assertThat(spelled(CHECKS.run(scan.from(friday), scan.until(friday))))
                .isEqualTo("A 03-14 missing, B 03-14 missing");
        assertThat(spelled(CHECKS.run(scan.from(friday)))).isEqualTo("null 03-14 missing");
        assertThat(spelled(CHECKS.run(scan.between(date("03-15"), date("03-17")))))
                .isEmpty();
        assertThat(spelled(CHECKS.run(scan.from(at("03-12T17:00"))))).isEmpty();
    }

    @Test
    void aNightsOneBarIsComparedWithEarlierOnes() {
        TickSource bars = trades("A 03-10", "A 03-11", "A 03-12", "A 03-13")
                .bars(Bars.daily())
                .with("high", "CASE WHEN date = DATE '2025-03-13' THEN 10 * high ELSE high END")
                .with("low", "CASE WHEN date = DATE '2025-03-11' THEN low / 10 ELSE low END");
        Instant night = NEW_YORK.start(date("03-13"));

        assertThat(spelled(CHECKS.run(bars.from(night), bars.until(night)))).isEqualTo("A 03-13 outlier");
    }

    @Test
    void aRuleMayLookBackAndTakeABuiltInOnesPlace() {
        CheckReport report = CHECKS.without(BuiltIn.MISSING, BuiltIn.NONPOSITIVE)
                .rule("outlier", "ts - prev(ts) < '2d'")
                .rule("price", "price = 100")
                .run(trades("A 03-10", "B 03-11", "A 03-13"));

        assertThat(report.rules()).containsOnlyKeys("outlier", "price");
        assertThat(spelled(report)).isEqualTo("A 03-13 outlier");
    }

    @Test
    void badRulesAreRefused() {
        Scan scan = trades("A 03-10");

        assertThatThrownBy(() -> CHECKS.rule("big", "size * 2").run(scan))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'big' must be true or false");
        assertThatThrownBy(() -> CHECKS.rule("big", "volume > 0").run(scan)).hasMessageContainingAll("'big'", "volume");
        assertThatThrownBy(() -> CHECKS.rule("a", "true").rule("A", "true")).hasMessageContaining("name of its own");
        assertThatThrownBy(() -> CHECKS.without(BuiltIn.values()).run(scan)).hasMessageContaining("No rule is left");
        assertThatThrownBy(() -> CHECKS.outlierPercent(Double.NaN)).isInstanceOf(InvalidInputException.class);
    }

    @Test
    void moreFailuresThanTheBudgetHoldsAreRefused() {
        lake.createTable("trades", TableSpec.trades().partitioning(Partitioning.NONE))
                .append(rows -> {
                    for (int symbol = 0; symbol < 1000; symbol++) {
                        rows.tick(at("01-02T10:00"), "S" + symbol)
                                .set("price", 1.0)
                                .set("size", 1);
                        rows.tick(at("12-01T10:00"), "S" + symbol)
                                .set("price", 1.0)
                                .set("size", 1);
                    }
                });

        try (Lake small = TickLake.open(store, LakeOptions.defaults().memoryBytes(16 << 20))) {
            Scan scan = small.table("trades").scan();
            assertThatThrownBy(() -> CHECKS.run(scan)).isInstanceOf(MemoryBudgetException.class);
            assertThat(CHECKS.without(BuiltIn.MISSING).run(scan).rows()).isEqualTo(2000);
        }
    }

    /** Weekdays with gaps, freezes, spikes, crossings and negative prices. */
    private static List<Quote> randomQuotes(Random random, String symbol, String venue, boolean twoSided) {
        List<Quote> quotes = new ArrayList<>();
        int firstDay = random.nextInt(3);
        int days = symbol.equals("A") ? 26 : 8 + random.nextInt(18);
        for (int day = firstDay; day < days; day++) {
            if (day % 7 >= 5 || (day > firstDay && !symbol.equals("A") && random.nextInt(5) == 0)) {
                continue;
            }
            Instant time = Instant.parse("2025-03-03T01:00:00Z").plus(Duration.ofDays(day));
            for (int row = 0; row < 60; row++) {
                time = time.plusMillis(List.of(0, 0, 300, 800, 1000, 900_000).get(random.nextInt(6)));
                double factor = random.nextInt(40) > 0
                        ? 1
                        : List.of(-1.0, 0.8, 1.05, 1.3).get(random.nextInt(4));
                Double bid = (100 + random.nextInt(3) / 10.0) * factor;
                Double ask = (100.1 + random.nextInt(2) / 10.0) * (random.nextBoolean() ? factor : 1);
                boolean onlyBid = random.nextBoolean();
                quotes.add(new Quote(
                        time, symbol, venue, twoSided || onlyBid ? bid : null, twoSided || !onlyBid ? ask : null));
            }
        }
        return quotes;
    }

    private Scan quotes(TableSpec spec, List<Quote> quotes) {
        Table table = lake.createTable("quotes", spec);
        table.append(rows -> quotes.forEach(quote -> rows.tick(quote.time(), quote.symbol())
                .set("venue", quote.venue())
                .set("bid", quote.bid())
                .set("ask", quote.ask())));
        return table.scan();
    }

    /** A trade at noon in New York for each symbol and date. */
    private Scan trades(String... ticks) {
        Table table = lake.createTable("trades", TableSpec.trades().session(NEW_YORK));
        table.append(rows -> List.of(ticks)
                .forEach(tick -> rows.tick(at(tick.split(" ")[1] + "T12:00"), tick.split(" ")[0])
                        .set("price", 100.0)
                        .set("size", 1)));
        return table.scan();
    }

    private static String spelled(CheckReport report) {
        return report.failures().stream()
                .map(failure -> failure.series().get(0) + " "
                        + failure.date().toString().substring(5) + " " + failure.rule())
                .collect(Collectors.joining(", "));
    }

    private static Instant at(String time) {
        return LocalDateTime.parse("2025-" + time)
                .atZone(ZoneId.of("America/New_York"))
                .toInstant();
    }

    private static LocalDate date(String day) {
        return LocalDate.parse("2025-" + day);
    }
}
