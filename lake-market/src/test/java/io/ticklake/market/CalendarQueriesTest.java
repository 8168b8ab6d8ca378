package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Bars;
import io.ticklake.BookEvents;
import io.ticklake.BookEvents.Role;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.TradingCalendar;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Calendars in queries, at their edges. The tables' sessions are UTC days. */
class CalendarQueriesTest {
    private static final TradingCalendar NYSE = Calendars.named("XNYS");
    private static final TradingCalendar HONG_KONG = Calendars.named("XHKG");
    private static final Duration HOUR = Duration.ofHours(1);

    private final Lake lake = TickLake.open(Stores.memory());

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void theFilterSkipsTheFilesOfClosedDays() {
        Scan all = trades("2025-07-03T16:59", "2025-07-03T17:00", "2025-07-04T15:00", "2025-07-05T15:00");
        Scan open = (Scan) Calendars.whileOpen(all, NYSE);

        assertThat(times(open, "ts")).containsExactly("2025-07-03T16:59");
        assertThat(open.explain().files().skipped()).isEqualTo(2);
        assertThat(Calendars.whileOpen(all.from(at("2025-07-04T00:00")).until(at("2025-07-06T00:00")), NYSE)
                        .count())
                .isZero();
    }

    @Test
    void thePiecesOfAScanKeepTheFilter() {
        Scan week = trades("2025-07-03T16:59", "2025-07-03T17:00", "2025-07-04T15:00", "2025-07-07T15:00")
                .between(at("2025-07-01T00:00"), at("2025-07-09T00:00"));

        assertThat(((Scan) Calendars.whileOpen(week, NYSE)).splitByDates(2))
                .map(piece -> piece.scan(lake).count())
                .containsExactly(1L, 1L);
    }

    @Test
    void theFilterGivesAnOpenRangeNoEnd() {
        TickSource open = Calendars.whileOpen(trades("2025-07-02T15:00", "2025-07-07T15:00"), NYSE);

        assertThat(times(open.bars(Bars.ofTicks(5)), "end")).containsExactly("2025-07-07T15:00:00.000001");
        assertThat(open.coverage(HOUR).missingDates().get("A")).containsExactly(LocalDate.parse("2025-07-03"));
    }

    @Test
    void barsCountIfTheMarketIsOpenInThem() {
        Scan ticks = trades(
                "2025-07-03T12:30", "2025-07-03T13:10", "2025-07-03T17:00", "2025-07-04T15:00", "2025-07-08T15:00");
        Scan days = lake.createTable("days", ticks.bars(Bars.daily())).scan();

        assertThat(times(Calendars.whileOpen(ticks.bars(Bars.every(HOUR)), NYSE), "ts"))
                .containsExactly("2025-07-03T13:00", "2025-07-08T15:00");
        assertThat(Calendars.whileOpen(days, NYSE).count()).isEqualTo(2);
        assertThat(days.coverage(HOUR, NYSE).missingDates().get("A")).containsExactly(LocalDate.parse("2025-07-07"));
        assertThatThrownBy(() -> days.bars(Bars.weekly().calendar(NYSE)).count())
                .hasMessageContaining("would be split");
    }

    @Test
    void aShorterBarMayNotReachIntoABreak() {
        TickSource hours = trades("2025-07-03T03:45").bars(Bars.every(HOUR).hours("01:30-08:00"));

        assertThatThrownBy(() -> hours.bars(Bars.daily().calendar(HONG_KONG)).count())
                .hasMessageContaining("split at 2025-07-03T04:00:00Z");
    }

    @Test
    void hoursNarrowACalendarInItsZone() {
        Scan ticks = trades("2025-07-02T02:00", "2025-07-02T14:00", "2025-07-03T14:00");
        TickSource days =
                ticks.bars(Bars.daily().calendar(Calendars.named("CME")).hours("08:30-15:15"));

        assertThat(times(days, "ts")).containsExactly("2025-07-02T13:30", "2025-07-03T13:30");
        assertThat(times(days, "end")).containsExactly("2025-07-02T20:15", "2025-07-03T17:15");
    }

    @Test
    void otherYearsAreRefusedUnlessTheRangeLeavesThemOut() {
        Scan all = trades("1999-12-30T02:00", "2000-01-04T02:00", "2027-12-30T02:00", "2028-01-04T02:00");
        Scan known = all.between(at("2000-01-01T00:00"), at("2027-12-31T12:00"));
        List<Consumer<TickSource>> reads = List.of(
                rows -> assertThat(Calendars.whileOpen(rows, HONG_KONG).count()).isEqualTo(2),
                rows -> assertThat(Calendars.whileOpen(rows.with("x", "1"), HONG_KONG)
                                .count())
                        .isEqualTo(2),
                rows -> assertThat(rows.bars(Bars.weekly().calendar(HONG_KONG)).count())
                        .isEqualTo(2),
                rows -> assertThat(rows.coverage(HOUR, HONG_KONG).days()).hasSize(2));

        for (Consumer<TickSource> read : reads) {
            read.accept(known);
            for (Scan beyond : List.of(all.until(at("2001-01-01T00:00")), all.from(at("2027-01-01T00:00")))) {
                assertThatThrownBy(() -> read.accept(beyond))
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining("XHKG knows the years 2000 to 2027");
            }
        }
    }

    @Test
    void gapsAreFilledUpToTheCalendarsLastClose() {
        Scan ticks = trades("2027-12-31T02:00").until(at("2028-02-01T00:00"));

        assertThat(times(ticks.bars(Bars.every(HOUR).calendar(HONG_KONG).fillGaps()), "end"))
                .containsExactly("2027-12-31T02:30", "2027-12-31T03:30", "2027-12-31T04:00");
    }

    @Test
    void quotesStandAcrossMidnightWhileTheMarketStaysOpen() {
        Table quotes = lake.createTable(
                "quotes",
                TableSpec.of(Schema.of(
                        Column.required("ts", ColumnType.TIMESTAMP_US), Column.required("symbol", ColumnType.STRING),
                        Column.optional("bid", ColumnType.DOUBLE), Column.optional("ask", ColumnType.DOUBLE))));
        quotes.append(rows -> {
            rows.tick(at("2025-03-06T23:00"), "A").set("bid", 9).set("ask", 11);
            rows.tick(at("2025-03-07T01:00"), "A").set("bid", 10);
            rows.tick(at("2025-03-10T01:00"), "A").set("bid", 10);
        });
        Bars midpoints = Bars.daily().midpoint("bid", "ask");

        assertThat(Stream.of(
                                midpoints,
                                midpoints.calendar(Calendars.named("24/5")),
                                midpoints.calendar(Calendars.named("24/7")))
                        .map(bars -> quotes.scan().bars(bars).count()))
                .containsExactly(1L, 2L, 3L);
    }

    @Test
    void aBookKeepsTheEventsOfClosedHours() {
        Scan events = trades("2025-07-03T12:00", "2025-07-03T12:01", "2025-07-03T14:00");
        BookEvents levels = BookEvents.ofLevels("price", "size")
                .with(Role.BID, "price < 3")
                .with(Role.ASK, "price >= 3")
                .with(Role.CLEAR, "price = 1");

        for (TickSource source : List.of(events, events.with("x", "1"))) {
            assertThat(Rows.of(Books.of(Calendars.whileOpen(source, NYSE), levels)
                            .top(1)
                            .select("bid_price_1", "ask_price_1")))
                    .containsExactly(List.of(2.0, 3.0));
        }
    }

    /** Trades of one symbol, at prices that count up from 1. */
    private Scan trades(String... times) {
        Table table = lake.createTable("trades", TableSpec.trades());
        table.append(rows -> {
            for (int i = 0; i < times.length; i++) {
                rows.tick(at(times[i]), "A").set("price", i + 1).set("size", 1);
            }
        });
        return table.scan();
    }

    private static Instant at(String time) {
        return Instant.parse(time + ":00Z");
    }

    private static List<String> times(TickSource rows, String column) {
        return Rows.of(rows.select(column)).stream()
                .map(row -> row.get(0).toString().replaceFirst("(:00)?Z$", ""))
                .toList();
    }
}
