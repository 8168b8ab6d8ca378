package io.ticklake.engine.backtest;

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
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Ticks;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Steps that are each right alone, where one's result is easily misread by the next. */
class ChainEdgesTest {
    private static final Instant THURSDAY = Instant.parse("2025-03-06T10:00:00Z");
    private static final Bars MIDPOINTS = Bars.every(Duration.ofSeconds(1)).midpoint("bid", "ask");

    private final Lake lake = TickLake.open(Stores.memory());

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void aWeekThatARangeCutsOutsideOpeningHoursStillStartsTheFilledBars() {
        Instant tuesday = Instant.parse("2025-03-04T00:00:00Z");
        Bars weeks = Bars.weekly().hours("09:00-16:00").fillGaps();

        assertThat(Ticks.scan(
                        trades(Session.UTC, 0, 14).from(tuesday).bars(weeks).select("ts", "ticks")))
                .containsExactly(
                        row(tuesday, 1L),
                        row(Instant.parse("2025-03-10T09:00:00Z"), 0L),
                        row(Instant.parse("2025-03-17T09:00:00Z"), 1L));
    }

    @Test
    void aConsolidatedSideThatHasExpiredGivesNoMidpoint() {
        Table quotes = lake.createTable(
                "quotes",
                TableSpec.of(Schema.of(
                        Column.required("ts", ColumnType.TIMESTAMP_US),
                        Column.required("symbol", ColumnType.STRING),
                        Column.required("venue", ColumnType.STRING),
                        Column.optional("bid", ColumnType.DOUBLE),
                        Column.optional("ask", ColumnType.DOUBLE))));
        quotes.append(rows -> {
            rows.tick(THURSDAY, "A").set("venue", "X").set("bid", 10.0).set("ask", 12.0);
            rows.tick(THURSDAY.plusSeconds(30), "A").set("venue", "Y").set("ask", 20.0);
        });
        TickSource best = quotes.scan().consolidate("venue", Duration.ofSeconds(5));
        lake.createTable("best", best);

        for (TickSource source :
                List.of(best, lake.scan("best"), trades(Session.UTC, 0, 1).asOf(best, AsOf.inclusive()))) {
            assertThat(Ticks.scan(source.bars(MIDPOINTS).select("close"))).containsExactly(row(11.0));
        }
        assertThatThrownBy(() ->
                        quotes.append(best.with("venue", "ask_venue").select("ts", "symbol", "venue", "bid", "ask")))
                .hasMessageContaining("would stand as before");
    }

    @Test
    void barsDoNotGoIntoATableOfAnotherSession() {
        TickSource days = trades(Session.of("America/Chicago@17:00"), 0).bars(Bars.daily());
        Table inUtc = lake.createTable("days", TableSpec.of(days.schema()));

        assertThatThrownBy(() -> inUtc.append(days)).hasMessageContaining("their dates would change");
    }

    private Scan trades(Session session, int... daysAfterThursday) {
        Table table = lake.createTable("trades", TableSpec.trades().session(session));
        table.append(rows -> IntStream.of(daysAfterThursday)
                .forEach(days -> rows.tick(THURSDAY.plus(Duration.ofDays(days)), "A")
                        .set("price", 10.0)
                        .set("size", 1)));
        return table.scan();
    }
}
