package io.ticklake.engine.backtest;

import static io.ticklake.engine.model.Ticks.replay;
import static io.ticklake.engine.model.Ticks.row;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.internal.TableFacts;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** A table records whether it holds bars, and which columns bars are made from. */
class ColumnMeaningsTest {
    private static final Instant OPEN = Instant.parse("2025-03-14T10:00:00Z");
    private static final TableSpec PLAIN = TableSpec.of(Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_US),
            Column.required("symbol", ColumnType.STRING),
            Column.optional("price", ColumnType.DOUBLE),
            Column.optional("close", ColumnType.DOUBLE),
            Column.optional("amount", ColumnType.INT64),
            Column.optional("counts", ColumnType.BOOLEAN)));
    private static final TableSpec TOLD =
            PLAIN.priceColumn("CLOSE").sizeColumn("amount").tradeFlagColumn("counts");
    private static final Schema WITH_END = PLAIN.schema().with(Column.optional("end", ColumnType.TIMESTAMP_US));

    private final ObjectStore store = Stores.memory();
    private final Lake lake = TickLake.open(store);

    @AfterEach
    void close() {
        lake.close();
    }

    @Test
    void barsTakeTheTablesOwnColumnsAndLeaveOutWhatIsNoTrade() {
        Table table = lake.createTable("t", TOLD);
        Ticks.append(
                table,
                List.of(
                        row(OPEN, "A", 1.0, 10.0, 2L, true),
                        row(OPEN.plusSeconds(1), "A", 2.0, 99.0, 500L, false),
                        row(OPEN.plusSeconds(2), "A", 3.0, 20.0, 6L, null)));
        Scan scan = lake.table("t").scan();

        assertThat(lake.table("t").snapshot().spec()).isEqualTo(TOLD).isNotEqualTo(PLAIN);
        assertThat(scan.count()).isEqualTo(3);
        assertThat(summary(scan, Bars.daily())).containsExactly(row(20.0, 8L, 17.5, 2L));
        assertThat(summary(scan, Bars.ofVolume(8))).containsExactly(row(20.0, 8L, 17.5, 2L));
        assertThat(summary(scan, Bars.daily().price("price"))).containsExactly(row(3.0, 8L, 2.5, 2L));
        assertThat(summary(scan.limit(2), Bars.daily())).containsExactly(row(10.0, 2L, 10.0, 1L));
    }

    @Test
    void aColumnOfTheWrongTypeIsRefused() {
        assertThatThrownBy(() -> PLAIN.bars(true)).hasMessageContaining("timestamp column 'end'");
        assertThatThrownBy(() -> PLAIN.priceColumn("symbol")).hasMessageContaining("must be a number");
        assertThatThrownBy(() -> PLAIN.sizeColumn("volume")).hasMessageContaining("volume");
        assertThatThrownBy(() -> PLAIN.tradeFlagColumn("amount")).hasMessageContaining("must be a boolean");
    }

    @Test
    void aColumnAddedLaterDoesNotTurnTicksIntoBars() {
        Table table = lake.createTable("t", PLAIN);
        Ticks.append(table, List.of(row(OPEN, "A", 1.0, 1.0, 1L, true)));
        table.addColumn("end", ColumnType.TIMESTAMP_US);

        assertThat(lake.table("t").snapshot().spec().holdsBars()).isFalse();
        assertThat(replay(table.scan().select("ts", "end"))).containsExactly(row(OPEN, null));
        assertThat(commit("t", 0)).contains("\"ticklake.formatVersion\":\"1\"");
        assertThat(commit("t", 2)).contains("\"ticklake.formatVersion\":\"2\"");
        assertThat(lake.createTableIfAbsent("t", PLAIN).scan().count()).isOne();
    }

    @Test
    void anEndBesideABooleanOpenMakesNoBars() {
        Schema flagged = TableSpec.trades().schema().with(Column.optional("open", ColumnType.BOOLEAN));
        Table table = lake.createTable("t", TableSpec.of(flagged));
        Ticks.append(table, List.of(row(OPEN, "A", 1.0, 1L, null, null, true)));
        table.addColumn("end", ColumnType.TIMESTAMP_US);
        Ticks.append(table, List.of(row(OPEN.plusSeconds(1), "A", 1.0, 1L, null, null, true, OPEN.minusSeconds(60))));

        assertThat(replay(Replay.of(lake.table("t").scan()).asRows().select("ts")))
                .containsExactly(row(OPEN), row(OPEN.plusSeconds(1)));
        assertThat(TableSpec.of(table.snapshot().spec().schema()).holdsBars()).isFalse();
    }

    @Test
    void seriesAndALookAheadAreStoredAndNeedFormatTwo() {
        TableSpec series = PLAIN.series("COUNTS", "amount", "counts");
        assertThat(series.seriesColumns()).containsExactly("amount", "counts");
        assertThat(series.series()).isEqualTo(PLAIN);

        Map.of("series", series, "ahead", PLAIN.looksAhead(true)).forEach((name, spec) -> {
            Table table = lake.createTable(name, spec);
            table.addColumn("note", ColumnType.STRING);
            assertThat(commit(name, 0)).contains("\"ticklake.formatVersion\":\"2\"");
            assertThat(lake.createTableIfAbsent(name, spec).snapshot().spec())
                    .isEqualTo(spec.schema(PLAIN.schema().with(Column.optional("note", ColumnType.STRING))));
        });
        lake.createTable("plain", PLAIN);
        assertThatThrownBy(() -> lake.createTableIfAbsent("series", PLAIN))
                .hasMessageContaining("series columns is [amount, counts], not []");
        assertThatThrownBy(() -> lake.createTableIfAbsent("plain", series)).hasMessageContaining("series columns");
        assertThatThrownBy(() -> lake.createTableIfAbsent("ahead", PLAIN)).hasMessageContaining("it looks ahead");
        assertThatThrownBy(() -> lake.createTableIfAbsent("plain", PLAIN.looksAhead(true)))
                .hasMessageContaining("does not look ahead");
    }

    @Test
    void aSeriesColumnHasNoOtherPartInTheOrder() {
        TableSpec numbered = PLAIN.schema(PLAIN.schema().with(Column.required("seq", ColumnType.INT64)));

        assertThatThrownBy(() -> PLAIN.series("price")).hasMessageContaining("a string, an integer or a boolean");
        assertThatThrownBy(() -> PLAIN.series("ts")).hasMessageContaining("a string, an integer or a boolean");
        assertThatThrownBy(() -> PLAIN.series("venue")).hasMessageContaining("Unknown column 'venue'");
        assertThatThrownBy(() -> PLAIN.series("Symbol")).hasMessageContaining("is the symbol column");
        assertThatThrownBy(() -> numbered.sequenceColumn("seq").series("seq")).hasMessageContaining("is the sequence");
        assertThatThrownBy(() -> numbered.series("seq").sequenceColumn("seq")).hasMessageContaining("is the sequence");
    }

    @Test
    void aStoredSpecWithOtherColumnsKeepsOnlyWhatStillApplies() {
        Table ticks = lake.createTable("t", TOLD.session(Session.of("Asia/Tokyo")));
        TableSpec stored = ticks.snapshot().spec();

        TableSpec bars = stored.schema(ticks.scan().bars(Bars.daily()).schema());
        assertThat(bars.holdsBars()).isTrue();
        assertThat(bars.sizeColumn()).isNull();
        assertThat(stored.schema(WITH_END))
                .isEqualTo(TOLD.session(stored.session()).schema(WITH_END).bars(false));
    }

    @Test
    void aTableIsNotOpenedUnderASpecThatMeansSomethingElse() {
        TableSpec bars = TOLD.schema(WITH_END);
        lake.createTable("t", bars);

        assertThat(lake.createTableIfAbsent("t", PLAIN.schema(WITH_END))
                        .snapshot()
                        .spec())
                .isEqualTo(bars);
        assertThatThrownBy(() -> lake.createTableIfAbsent("t", bars.bars(false)))
                .hasMessageContaining("it holds bars");
        assertThatThrownBy(() -> lake.createTableIfAbsent("t", bars.priceColumn("price")))
                .isInstanceOf(AlreadyExistsException.class)
                .hasMessageContaining("its price column is close, not price");
        lake.createTable("old", PLAIN);
        assertThat(lake.createTableIfAbsent("old", PLAIN.priceColumn("price")).name())
                .isEqualTo("old");
    }

    @Test
    void factsComeBackFromTheirPropertiesAndApplyWhereTheyFit() {
        TableSpec spec = TOLD.schema(WITH_END.with(Column.required("seq", ColumnType.INT64)))
                .sequenceColumn("seq")
                .series("amount", "counts")
                .looksAhead(true)
                .session(Session.of("America/Chicago@17:00"));
        TableFacts facts =
                TableFacts.fromProperties(TableFacts.of(spec).toProperties()).orElseThrow();

        assertThat(facts.applyTo(TableSpec.of(spec.schema()))).isEqualTo(spec);
        assertThat(facts.applyTo(TableSpec.trades()))
                .isEqualTo(TableSpec.trades().session(spec.session()).looksAhead(true));
        assertThat(TableFacts.fromProperties(Map.of("pandas", "{}"))).isEmpty();
    }

    private static List<List<Object>> summary(Scan scan, Bars bars) {
        return replay(scan.bars(bars).select("high", "volume", "vwap", "ticks"));
    }

    private String commit(String table, long version) {
        return new String(
                store.get(String.format(Locale.ROOT, "%s/_delta_log/%020d.json", table, version), new Meter()), UTF_8);
    }
}
