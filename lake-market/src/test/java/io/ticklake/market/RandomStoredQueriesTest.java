package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.BookEvents;
import io.ticklake.Commit;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.Vacuum;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.internal.Times;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** After any history of changes to its inputs, a stored query has the rows that the query gives when it is run afresh. */
class RandomStoredQueriesTest {
    private static final boolean SLOW = Boolean.getBoolean("ticklake.slow");
    private static final int SEEDS = Integer.getInteger("ticklake.seeds", SLOW ? 2 : 1);
    private static final int NIGHTS = SLOW ? 14 : 6;
    private static final Instant FIRST_DAY = Instant.parse("2025-02-25T00:00:00Z");
    private static final List<String> SYMBOLS = List.of("A", "B", "C");
    private static final Bars HOURS = Bars.every(Duration.ofHours(6));
    private static final BookEvents LEVELS = BookEvents.ofLevels("price", "size")
            .with(BookEvents.Role.BID, "side > 0")
            .with(BookEvents.Role.ASK, "side < 0")
            .with(BookEvents.Role.CLEAR, "side = 0");

    private final Lake lake = TickLake.open(Stores.memory());
    private Random random = new Random(0);
    private String suffix = "";
    private int today;
    private int firstKeptDay;

    /** A day that has gone from the result cannot come back if its ticks expire in the same night. */
    private boolean resultChangedTonight;

    @SuppressWarnings("ImmutableEnumChecker")
    enum Query {
        FILTER(true, in -> in.trades().where("size > 3")),
        HOURLY(true, in -> in.trades().bars(HOURS)),
        BY_VENUE(true, in -> in.trades().symbols("A", "B").bars(Bars.daily().by("venue"))),
        WEEKLY(true, in -> in.trades().bars(Bars.weekly())),
        MONTHLY(true, in -> in.trades().bars(Bars.daily()).bars(Bars.monthly())),
        OVERNIGHT(true, in -> in.trades().bars(Bars.daily().calendar(Calendars.named("CME")))),
        UNTIL_TODAY(true, in -> in.trades().until(day(in.today)).bars(Bars.weekly())),
        UNIVERSE(true, in -> Universe.of(in.scan("universe")).filter(in.trades())),
        UNIVERSE_OF_WEEKS(
                false, in -> Universe.of(in.scan("universe")).filter(in.trades().bars(Bars.weekly()))),
        OPEN_HOURS(true, in -> Calendars.whileOpen(in.trades(), Calendars.named("XLON"))),
        BY_VOLUME(false, in -> in.trades().bars(Bars.ofVolume(20))),
        FILLED(false, in -> in.trades().bars(HOURS.fillGaps())),
        MIDPOINT(false, in -> in.quotes().bars(HOURS.midpoint("bid", "ask"))),
        PREVIOUS(false, in -> in.trades().with("change", "price - prev(price)")),
        LIMITED(false, in -> in.trades().inTimeOrder().limit(25)),
        AS_OF(false, in -> in.trades().asOf(in.quotes(), AsOf.strictlyBefore())),
        MARKOUT(false, in -> in.trades().asOf(in.quotes(), AsOf.inclusive().offset(Duration.ofHours(30)))),
        FORWARD(false, in -> in.trades().asOf(in.quotes(), AsOf.inclusive().forward())),
        CONSOLIDATED(false, in -> in.quotes().consolidate("venue", Duration.ofHours(20))),
        MERGED(
                false,
                in -> Replay.of(in.trades().bars(Bars.daily()), in.scan("quotes"))
                        .asRows()),
        BOOK(false, in -> Books.of(in.trades(), LEVELS).top(2, Duration.ofHours(5))),
        ADJUSTED(
                false,
                in -> Actions.of(in.scan("actions"))
                        .adjust(in.trades().from(day(1)))
                        .bars(HOURS)),
        BACK_ADJUSTED(
                false,
                in -> Actions.of(in.scan("actions")).inTermsOf(day(NIGHTS + 1)).adjust(in.trades())),
        STITCHED(
                false, in -> ContinuousFutures.of(in.trades(), in.scan("rolls")).stitchedByDifference());

        /** Whether each row depends on no tick before its own start, so that expiry changes none of the later ones. */
        final boolean survivesExpiry;

        final Function<RandomStoredQueriesTest, TickSource> source;

        Query(boolean survivesExpiry, Function<RandomStoredQueriesTest, TickSource> source) {
            this.survivesExpiry = survivesExpiry;
            this.source = source;
        }
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @EnumSource
    void equalsAFreshRun(Query query) {
        for (int seed = 0; seed < SEEDS; seed++) {
            random = new Random(100L * seed + query.name().hashCode());
            suffix = "-" + seed;
            createInputs();
            List<List<Object>> expected = List.of();
            for (today = 1; today <= NIGHTS; today++) {
                addDay();
                resultChangedTonight = false;
                IntStream.range(0, 2).forEach(i -> change(query.survivesExpiry));
                TickSource rows = query.source.apply(this);
                long version = lake.store("result" + suffix, rows).version();

                int start = rows.schema().indexOf("ts");
                long keptUntil = firstKeptDay == 0 ? Long.MIN_VALUE : Times.toNanos(day(firstKeptDay));
                expected = Stream.concat(
                                expected.stream().filter(row -> nanosOf(row.get(start)) < keptUntil),
                                Rows.of(rows.allowLookAhead()).stream()
                                        .filter(row -> nanosOf(row.get(start)) >= keptUntil))
                        .toList();
                String night = "seed " + seed + ", night " + today;
                assertThat(Rows.of(scan("result").allowLookAhead()))
                        .as(night)
                        .containsExactlyInAnyOrderElementsOf(expected);
                assertThat(lake.store("result" + suffix, rows).version())
                        .as(night)
                        .isEqualTo(version);
            }
            assertThat(expected).isNotEmpty();
        }
    }

    private void createInputs() {
        firstKeptDay = 0;
        today = 0;
        List<Partitioning> partitionings = List.of(Partitioning.DAY, Partitioning.MONTH, Partitioning.NONE);
        for (String name : List.of("trades", "quotes")) {
            lake.createTable(name + suffix, TableSpec.trades().partitioning(partitionings.get(random.nextInt(3))));
        }
        lake.createTable("actions" + suffix, Actions.spec());
        lake.createTable("universe" + suffix, Universe.spec())
                .append(rows -> rows.tick(day(-30), "A").set("member", true));
        lake.createTable("rolls" + suffix, ContinuousFutures.rollsSpec())
                .append(rows -> rows.tick(day(-30), "ES").set("contract", "A"));
        addDay();
    }

    /** No correction removes a day's ticks of its first second, so the oldest day goes only by expiry. */
    private void addDay() {
        for (String name : List.of("trades", "quotes")) {
            table(name).append(rows -> {
                SYMBOLS.forEach(symbol -> tick(rows, day(today), symbol));
                IntStream.range(0, 6).forEach(i -> tick(rows, timeOn(today), symbol()));
            });
        }
    }

    private void change(boolean mayExpire) {
        Table ticks = table(random.nextBoolean() ? "trades" : "quotes");
        int day = firstKeptDay + random.nextInt(today - firstKeptDay + 1);
        Filter afterOpen = Filter.between("ts", day(day).plusSeconds(1), day(day + 1));
        switch (random.nextInt(10)) {
            case 0, 1 -> ticks.append(rows -> tick(rows, timeOn(day), symbol()));
            case 2 -> ticks.delete(afterOpen.and(Filter.equal("symbol", symbol())));
            case 3 -> ticks.replace(afterOpen, rows -> tick(rows, timeOn(day), symbol()));
            case 4 -> {
                ticks.compact();
                ticks.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true));
            }
            case 5 -> undoSomeCommits(ticks);
            case 6 -> lake.findTable("result" + suffix).ifPresent(result -> changeResult(result, day));
            case 7 -> {
                if (mayExpire && !resultChangedTonight && firstKeptDay < today - 2) {
                    firstKeptDay++;
                    table("trades").delete(Filter.less("ts", day(firstKeptDay)));
                    table("trades")
                            .vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true));
                }
            }
            default -> changeReferenceData(day);
        }
    }

    /** Goes back no further than to a version that has the first day, and that no vacuum has expired. */
    private void undoSomeCommits(Table table) {
        List<Commit> last = table.history(3);
        if (last.get(0).version() > 0 && firstKeptDay == 0 && last.stream().noneMatch(this::isVacuum)) {
            table.restore(last.get(0).version());
        }
    }

    private void changeResult(Table result, int day) {
        resultChangedTonight = true;
        switch (random.nextInt(3)) {
            case 0 -> result.compact();
            case 1 -> result.delete(Filter.between("ts", day(day), day(day + 1)));
            default -> undoSomeCommits(result);
        }
    }

    private void changeReferenceData(int day) {
        Instant time = day(Math.max(2, day));
        if (random.nextInt(4) == 0) {
            Stream.of("actions", "universe", "rolls")
                    .forEach(name -> table(name).delete(Filter.atLeast("ts", time)));
            return;
        }
        table("actions").append(rows -> rows.tick(time, symbol()).set("dividend", 1 + random.nextInt(3)));
        table("universe")
                .append(rows ->
                        rows.tick(time, SYMBOLS.get(1 + random.nextInt(2))).set("member", random.nextInt(3) > 0));
        table("rolls").append(rows -> rows.tick(time, "ES").set("contract", symbol()));
    }

    private boolean isVacuum(Commit commit) {
        return commit.operation().equals("VACUUM");
    }

    private void tick(RowAppender rows, Instant time, String symbol) {
        rows.tick(time, symbol)
                .set("price", 50 + random.nextInt(20))
                .set("size", 1 + random.nextInt(9))
                .set("side", random.nextInt(8) == 0 ? 0 : random.nextBoolean() ? 1 : -1)
                .set("venue", random.nextBoolean() ? "X" : "Y");
    }

    private Instant timeOn(int day) {
        return day(day).plus(Duration.ofHours(1 + random.nextInt(23)));
    }

    private String symbol() {
        return SYMBOLS.get(random.nextInt(SYMBOLS.size()));
    }

    private Scan trades() {
        return scan("trades");
    }

    private TickSource quotes() {
        return scan("quotes").with("bid", "price").with("ask", "price + size");
    }

    private Scan scan(String name) {
        return table(name).scan();
    }

    private Table table(String name) {
        return lake.table(name + suffix);
    }

    private static Instant day(int number) {
        return FIRST_DAY.plus(Duration.ofDays(number));
    }

    private static long nanosOf(Object time) {
        return Times.toNanos((Instant) time);
    }
}
