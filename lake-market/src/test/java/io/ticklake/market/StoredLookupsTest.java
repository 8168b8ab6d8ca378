package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.BookEvents;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.engine.TickLake;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A stored day is redone when something changes that its steps look up on other days. */
class StoredLookupsTest {
    private static final LocalDate MONDAY = LocalDate.parse("2025-03-03");

    private final Lake lake = TickLake.open(Stores.memory());
    private final Table trades = lake.createTable("trades", TableSpec.trades());

    @BeforeEach
    void addFourDays() {
        IntStream.range(0, 4).forEach(day -> Stream.of("A", "B").forEach(symbol -> trade(day, 15, symbol, 50 + day)));
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void aCorrectedDividendOrThePriceBeforeItRedoesTheDaysFromThenOn() {
        Table actions = lake.createTable("actions", Actions.spec());
        Supplier<TickSource> query = () -> Actions.of(actions.scan()).adjust(trades.scan());
        actions.append(rows -> rows.tick(at(2, 0), "A").set("dividend", 1));
        lake.store("result", query.get());

        actions.append(rows -> rows.tick(at(2, 0), "A").set("dividend", 2));
        assertRedoes(query.get(), 2, 3);
        trade(1, 16, "A", 40);
        assertRedoes(query.get(), 1, 2, 3);
    }

    @Test
    void aLateLevelRedoesTheBooksThatShowIt() {
        lake.store("result", topOfBooks());
        trade(1, 16, "A", 99);
        assertRedoes(topOfBooks(), 1, 2, 3);
    }

    @Test
    void aNewDayLeavesTheBookOfTheDayBeforeItsExpiredLevels() {
        lake.store("result", topOfBooks());
        List<List<Object>> stored = Rows.of(lake.scan("result"));
        trades.delete(Filter.less("ts", at(3, 0)));
        trade(4, 15, "A", 60);

        assertThat(lake.store("result", topOfBooks()).rowsAdded()).isOne();
        assertThat(Rows.of(lake.scan("result").until(at(4, 0)))).isEqualTo(stored);
    }

    @Test
    void aLatePriceBeforeARollRedoesTheStitchedDays() {
        Table rolls = lake.createTable("rolls", ContinuousFutures.rollsSpec());
        rolls.append(rows -> rows.tick(at(0, 0), "ES").set("contract", "A"));
        rolls.append(rows -> rows.tick(at(2, 0), "ES").set("contract", "B"));
        lake.store("result", ContinuousFutures.of(trades.scan(), rolls.scan()).stitchedByRatio());
        trade(1, 16, "B", 60);
        assertRedoes(ContinuousFutures.of(trades.scan(), rolls.scan()).stitchedByRatio(), 2, 3);
    }

    @Test
    void aCalendarThatGainsAHolidayRedoesThatDay() {
        String hours = "session = UTC\nyears = 2025\nMon-Fri = 09:00-17:00\n";
        Function<String, TickSource> query =
                text -> trades.scan().bars(Bars.daily().calendar(Calendars.parse("ours", text)));
        lake.store("result", query.apply(hours));
        assertRedoes(query.apply(hours + "2025-03-05 = closed"), 2);
    }

    private TickSource topOfBooks() {
        BookEvents levels = BookEvents.ofLevels("price", "size")
                .with(BookEvents.Role.BID, "price > 0")
                .with(BookEvents.Role.ASK, "price < 0");
        return Books.of(trades.scan(), levels).top(3);
    }

    private void assertRedoes(TickSource query, int... days) {
        assertThat(lake.store("result", query).daysRedone())
                .isEqualTo(IntStream.of(days).mapToObj(MONDAY::plusDays).toList());
        assertThat(Rows.of(lake.scan("result"))).isEqualTo(Rows.of(query));
    }

    private void trade(int day, int hour, String symbol, double price) {
        trades.append(
                rows -> rows.tick(at(day, hour), symbol).set("price", price).set("size", 1));
    }

    private static Instant at(int day, int hour) {
        return Session.UTC.start(MONDAY.plusDays(day)).plus(Duration.ofHours(hour));
    }
}
