package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Coverage;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.TradingCalendar;
import io.ticklake.engine.TickLake;
import io.ticklake.market.NaiveSchedule.Span;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every calendar over tables of every kind of session, in weeks with holidays, half days and clock changes. */
class RandomCalendarQueriesTest {
    private static final List<String> SESSIONS =
            List.of("UTC", "America/New_York@17:00", "Asia/Tokyo", "Europe/London@03:00");
    private static final List<String> STARTS = List.of("2024-12-16", "2025-03-03", "2025-10-20", "2026-02-09");
    private static final List<String> SYMBOLS = List.of("A", "B");
    private static final Duration STEP = Duration.ofMinutes(100);
    private static final int DAYS = 42;

    private record Tick(Instant time, String symbol, double price) {}

    private final Lake lake = TickLake.open(Stores.memory());
    private Random random;
    private TradingCalendar calendar;
    private TableSpec spec;
    private NaiveSchedule schedule;
    private Instant start;
    private List<Tick> ticks;

    static IntStream seeds() {
        return IntStream.range(0, Boolean.getBoolean("ticklake.slow") ? 48 : 6);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void barsEqualTheModel(int seed) {
        Scan scan = prepare(seed);
        Map.of(
                        Bars.every(STEP), schedule.barsOf(STEP),
                        Bars.daily(), schedule.barsOf(NaiveSchedule.DAY),
                        Bars.weekly(), schedule.barsOf(NaiveSchedule.WEEK),
                        Bars.monthly(), schedule.barsOf(NaiveSchedule.MONTH))
                .forEach((length, grid) -> {
                    Bars bars = length.calendar(calendar);
                    List<List<Object>> expected = barsOn(grid, false);
                    Instant middle = (Instant) expected.get(expected.size() / 2).get(2);

                    assertThat(rowsOf(scan.bars(bars))).as("%s", bars).isEqualTo(expected);
                    assertThat(rowsOf(scan.bars(bars.fillGaps())))
                            .as("%s", bars)
                            .isEqualTo(barsOn(grid, true));
                    assertThat(rowsOf(scan.bars(bars).where("end = '" + middle + "'")))
                            .isEqualTo(expected.stream()
                                    .filter(bar -> bar.get(2).equals(middle))
                                    .toList());
                    TickSource shorter =
                            scan.bars((length.equals(Bars.every(STEP)) ? length : Bars.daily()).calendar(calendar));
                    assertThat(rowsOf(shorter.bars(bars)))
                            .as("%s of bars", bars)
                            .isEqualTo(expected);
                });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void openHoursAndCoverageEqualTheModel(int seed) {
        Scan scan = prepare(seed);
        List<Tick> open = ticks.stream()
                .filter(tick -> schedule.dateOf(tick.time).isPresent())
                .toList();
        Coverage coverage = scan.coverage(STEP, calendar);

        assertThat(Rows.of(Calendars.whileOpen(scan.from(start), calendar)))
                .isEqualTo(open.stream()
                        .map(tick -> List.of(tick.time, tick.symbol, tick.price))
                        .toList());
        assertThat(scan.bars(Bars.ofTicks(1).calendar(calendar)).count()).isEqualTo(open.size());
        assertThat(coverage.days()).isEqualTo(daysOf(open));
        assertThat(coverage.dates())
                .isEqualTo(schedule.open.stream()
                        .filter(hours -> hours.end().isAfter(open.get(0).time))
                        .filter(hours -> !hours.start().isAfter(open.get(open.size() - 1).time))
                        .map(Span::date)
                        .distinct()
                        .toList());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void laterTicksChangeNoEarlierRow(int seed) {
        Scan scan = prepare(seed);
        Instant change = ticks.get(ticks.size() / 2 + random.nextInt(40)).time;
        Scan changed = store(
                "changed",
                Stream.concat(
                                ticks.stream().filter(tick -> tick.time.isBefore(change)),
                                randomTicks().stream().filter(tick -> !tick.time.isBefore(change)))
                        .toList());
        Stream<Function<Scan, TickSource>> barQueries = Stream.of(
                        Bars.every(STEP).fillGaps(),
                        Bars.daily().fillGaps(),
                        Bars.weekly(),
                        Bars.monthly(),
                        Bars.ofTicks(5))
                .map(bars -> rows -> rows.bars(bars.calendar(calendar)));

        barQueries.forEach(query -> assertThat(rowsBefore(change.plusNanos(1), 2, query.apply(changed)))
                .isEqualTo(rowsBefore(change.plusNanos(1), 2, query.apply(scan))));
        assertThat(rowsBefore(change, 0, Calendars.whileOpen(changed.from(start), calendar)))
                .isNotEmpty()
                .isEqualTo(rowsBefore(change, 0, Calendars.whileOpen(scan.from(start), calendar)));
    }

    private Scan prepare(int seed) {
        random = new Random(seed * 7919L);
        calendar =
                Calendars.named(Calendars.names().get(seed % Calendars.names().size()));
        Session session = Session.of(SESSIONS.get((seed + seed / 6) % SESSIONS.size()));
        spec = TableSpec.of(Schema.of(
                        Column.required("ts", random.nextBoolean() ? ColumnType.TIMESTAMP_US : ColumnType.TIMESTAMP_NS),
                        Column.required("symbol", ColumnType.STRING),
                        Column.required("price", ColumnType.DOUBLE)))
                .session(session);
        LocalDate first = LocalDate.parse(STARTS.get(random.nextInt(STARTS.size())));
        start = Session.UTC.start(first);
        schedule = new NaiveSchedule(calendar.forSession(session), first.minusDays(40), first.plusDays(DAYS + 40));
        ticks = randomTicks();
        return store("ticks", ticks);
    }

    /** They lie on half hours and just before them, so many are at an open or a close. */
    private List<Tick> randomTicks() {
        return random.ints(300, 1, DAYS * 48)
                .mapToObj(halfHours -> new Tick(
                        start.plusSeconds(1800L * halfHours).minusNanos(random.nextInt(2) * 1000L),
                        SYMBOLS.get(random.nextInt(2)),
                        1 + random.nextInt(99)))
                .sorted(Comparator.comparing(Tick::time).thenComparing(Tick::symbol))
                .toList();
    }

    private Scan store(String name, List<Tick> rows) {
        Table table = lake.createTable(name, spec);
        table.append(appender ->
                rows.forEach(tick -> appender.tick(tick.time, tick.symbol).set("price", tick.price)));
        return table.scan();
    }

    private List<List<Object>> barsOn(List<Span> grid, boolean filled) {
        List<Tick> open = ticks.stream()
                .filter(tick -> schedule.dateOf(tick.time).isPresent())
                .toList();
        Map<String, Double> closes = new HashMap<>();
        List<List<Object>> bars = new ArrayList<>();
        for (Span bar : grid) {
            for (String symbol : SYMBOLS) {
                List<Double> prices = open.stream()
                        .filter(tick -> tick.symbol.equals(symbol) && bar.holds(tick.time))
                        .map(Tick::price)
                        .toList();
                prices.forEach(price -> closes.put(symbol, price));
                Double close = closes.get(symbol);
                if (!prices.isEmpty()
                        || (filled && close != null && !bar.start().isAfter(open.get(open.size() - 1).time))) {
                    bars.add(List.of(
                            symbol, bar.start(), bar.end(), prices.isEmpty() ? close : prices.get(0), close, (double)
                                    prices.size()));
                }
            }
        }
        return bars;
    }

    private List<Coverage.Day> daysOf(List<Tick> open) {
        List<Coverage.Day> days = new ArrayList<>();
        for (String symbol : SYMBOLS) {
            for (Span day : schedule.barsOf(NaiveSchedule.DAY)) {
                List<Instant> times = open.stream()
                        .filter(tick -> tick.symbol.equals(symbol) && day.holds(tick.time))
                        .map(Tick::time)
                        .toList();
                List<Duration> gaps = IntStream.range(0, times.size())
                        .mapToObj(i -> schedule.openTime(times.get(i), times.get(Math.min(i + 1, times.size() - 1))))
                        .toList();
                gaps.stream()
                        .max(Comparator.naturalOrder())
                        .ifPresent(longest -> days.add(new Coverage.Day(
                                symbol,
                                day.date(),
                                times.size(),
                                times.get(0),
                                times.get(times.size() - 1),
                                longest,
                                times.get(gaps.indexOf(longest)),
                                gaps.stream()
                                        .filter(gap -> gap.compareTo(STEP) > 0)
                                        .count())));
            }
        }
        return days;
    }

    private static List<List<Object>> rowsOf(TickSource bars) {
        return Rows.of(bars.select("symbol", "ts", "end", "open", "close", "ticks"));
    }

    private static List<List<Object>> rowsBefore(Instant end, int timeColumn, TickSource source) {
        return Rows.of(source).stream()
                .filter(row -> ((Instant) row.get(timeColumn)).isBefore(end))
                .toList();
    }
}
