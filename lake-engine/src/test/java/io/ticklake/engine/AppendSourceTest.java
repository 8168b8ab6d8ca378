package io.ticklake.engine;

import static io.ticklake.engine.model.Ticks.replay;
import static io.ticklake.engine.model.Ticks.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.Transaction;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.CancelledException;
import io.ticklake.error.StorageException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.internal.ForwardingStore;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Tables take the rows of scans, bars, joins and merges, and with them what those rows mean. */
class AppendSourceTest {
    private static final Instant OPEN = Instant.parse("2025-03-14T23:30:00Z");
    private static final Bars MINUTES = Bars.every(Duration.ofMinutes(1));
    private static final TableSpec TRADES = TableSpec.trades().session(Session.of("America/Chicago@17:00"));

    private final Lake lake =
            TickLake.open(Stores.memory(), LakeOptions.defaults().threads(2));

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @EnumSource(Layout.class)
    void tiesKeepTheirOrderAcrossLakesWithinASmallBudget(Layout layout) {
        Table from = lake.createTable("from", TRADES.layout(layout));
        Random random = new Random(7);
        List<List<Object>> all = new ArrayList<>();
        for (int commit = 0; commit < 3; commit++) {
            List<List<Object>> rows = IntStream.range(all.size(), all.size() + 40_000)
                    .mapToObj(id -> row(
                            OPEN.plusSeconds(3600L * random.nextInt(40)),
                            "S" + random.nextInt(3),
                            1.5,
                            (long) id,
                            null,
                            null))
                    .toList();
            Ticks.append(from, rows);
            all.addAll(rows);
        }
        all.sort(Comparator.comparing((List<Object> row) -> (Instant) row.get(0))
                .thenComparing(row -> (String) row.get(1)));

        try (Lake other = TickLake.open(Stores.memory(), LakeOptions.defaults().memoryBytes(8 << 20))) {
            Table copy = other.createTable("copy", from.scan());
            assertThat(replay(copy.scan())).isEqualTo(all);
            assertThat(replay(other.createTable("again", copy.scan()).scan())).isEqualTo(all);
        }
    }

    @Test
    void aTableTakesItsOwnRowsOnce() {
        Table table = trades("t", TRADES);
        List<List<Object>> before = replay(table.scan());

        assertThat(table.append(table.scan()).rowsAdded()).isEqualTo(3);
        assertThat(replay(table.scan()))
                .isEqualTo(before.stream().flatMap(row -> Stream.of(row, row)).toList());
    }

    @Test
    void aNewTableMeansWhatItsSourceDoes() {
        TableSpec spec = TableSpec.of(
                        Schema.of(
                                Column.required("time", ColumnType.TIMESTAMP_NS),
                                Column.required("ric", ColumnType.STRING),
                                Column.required("seq", ColumnType.INT64),
                                Column.optional("last", ColumnType.decimal(30, 2)),
                                Column.optional("amount", ColumnType.INT64),
                                Column.optional("counts", ColumnType.BOOLEAN),
                                Column.optional("venue", ColumnType.STRING)),
                        "time",
                        "ric")
                .session(TRADES.session())
                .sequenceColumn("seq")
                .priceColumn("last")
                .sizeColumn("amount")
                .tradeFlagColumn("counts")
                .series("venue")
                .looksAhead(true);
        Table from = lake.createTable("from", spec);
        Ticks.append(from, List.of(row(OPEN, "A", 1L, new BigDecimal("1.25"), 2L, true, "X")));
        List<String> withDate = new ArrayList<>(spec.schema().names());
        withDate.add(1, "date");

        Table copy = lake.createTable("copy", from.scan().select(withDate));
        assertThat(lake.table("copy").snapshot().spec()).isEqualTo(spec);
        assertThat(Ticks.scan(copy.scan())).isEqualTo(Ticks.scan(from.scan()));
    }

    @Test
    void barsStayBarsAndTicksJoinedToThemStayTicks() {
        Scan ticks = trades("t", TRADES).scan();
        Table bars = lake.createTable("bars", ticks.bars(Bars.daily()));
        assertThat(arrivals(bars.scan())).isNotEmpty().isEqualTo(arrivals(ticks.bars(Bars.daily())));
        Table dated = lake.createTable("dated", bars.scan().select("date", "ts", "symbol", "end"));
        assertThat(arrivals(dated.scan())).isEqualTo(arrivals(bars.scan()));

        TickSource joined =
                ticks.asOf(lake.createTable("minutes", ticks.bars(MINUTES)).scan(), AsOf.inclusive());
        Table stored = lake.createTable("joined", joined.select("ts", "symbol", "end", "close"));
        assertThat(arrivals(stored.scan())).isEqualTo(arrivals(ticks));
    }

    @Test
    void columnsBindByNameAndConvertExactly() {
        Scan from = trades("from", TRADES).scan();
        Table wide = lake.createTable("wide", priced(ColumnType.decimal(9, 1)));
        Table whole = lake.createTable("whole", priced(ColumnType.INT64));
        Table text = lake.createTable("text", priced(ColumnType.STRING));
        Scan some = from.select("price", "date", "symbol", "ts");

        wide.append(some);
        assertThat(replay(wide.scan().limit(1))).containsExactly(row(OPEN, "A", new BigDecimal("1.0"), null));
        assertThatThrownBy(() -> whole.append(some)).hasMessageContainingAll("Row 3, column 'PRICE'", "2.5");
        assertThatThrownBy(() -> text.append(some.limit(0))).hasMessageContaining("cannot take the source's double");
        assertThatThrownBy(() -> wide.append(from)).hasMessageContaining("Unknown column 'size'");
        assertThatThrownBy(() -> wide.append(from.select("ts", "symbol"))).hasMessageContaining("'PRICE' is missing");
        assertThat(whole.snapshot().version()).isZero();

        lake.table("wide").addColumn("size", ColumnType.INT64);
        assertThat(wide.append(from.select("ts", "symbol", "price", "size")).rowsAdded())
                .isEqualTo(3);
    }

    @Test
    void aSourceWithoutWhatItReplaysByIsRefused() {
        Scan ticks = trades("t", TRADES).scan();

        assertThatThrownBy(() -> lake.createTable("new", ticks.select("symbol")))
                .hasMessageContaining("time column 'ts'");
        assertThatThrownBy(() -> lake.createTable("new", ticks.bars(MINUTES).select("ts", "end")))
                .hasMessageContaining("symbol column 'symbol'");
        assertThatThrownBy(() -> lake.createTable("new", ticks.bars(MINUTES).select("ts", "symbol", "close")))
                .hasMessageContaining("lacks the column 'end'");
        assertThatThrownBy(() -> lake.createTable("t", ticks)).isInstanceOf(AlreadyExistsException.class);
        assertThat(lake.tableNames()).containsExactly("t");
        assertThat(lake.scan("t").count()).isEqualTo(3);
    }

    @Test
    void aTableThatWouldChangeWhatRowsMeanRefusesThem() {
        Table plain = trades("plain", TRADES);
        Table ahead = trades("ahead", TRADES.looksAhead(true).session(Session.UTC));
        Table venues = trades("venues", TRADES.series("venue"));
        TickSource bars = plain.scan().bars(MINUTES);
        Table ofTicks = lake.createTable("ticks", TableSpec.of(bars.schema()).bars(false));
        Table ofBars = lake.createTable("bars", bars);

        assertThatThrownBy(() -> plain.append(ahead.scan())).hasMessageContaining("looks ahead");
        assertThatThrownBy(() -> plain.append(venues.scan())).hasMessageContaining("a series for each 'venue'");
        assertThatThrownBy(() -> ofTicks.append(bars)).hasMessageContaining("would replay at its start");
        assertThatThrownBy(() -> ofBars.append(ofTicks.scan())).hasMessageContaining("holds ticks and the table bars");
        assertThat(plain.snapshot().version()).isOne();

        assertThat(plain.append(venues.scan().select("ts", "symbol", "price", "size"))
                        .rowsAdded())
                .isEqualTo(3);
        assertThat(ahead.append(plain.scan()).rowsAdded()).isEqualTo(6);
        assertThat(venues.append(plain.scan()).rowsAdded()).isEqualTo(6);
    }

    @Test
    void whateverReadsATableThatLooksAheadMakesAnother() {
        Scan plain = trades("plain", TRADES).scan();
        Scan ahead = trades("ahead", TableSpec.trades().looksAhead(true)).scan();

        for (TickSource source : List.of(
                ahead.bars(MINUTES),
                plain.asOf(ahead, AsOf.inclusive()),
                Replay.of(plain, ahead.allowLookAhead()).asRows())) {
            assertThat(lake.createTable("new", source).snapshot().spec().looksAhead())
                    .isTrue();
            lake.dropTable("new");
        }
    }

    @Test
    void aReadThatFailsLeavesNoTableUnlessAnotherWriterHasUsedIt(@TempDir Path folder) {
        AtomicBoolean down = new AtomicBoolean();
        AtomicReference<Runnable> meanwhile = new AtomicReference<>(() -> {});
        ObjectStore store = new ForwardingStore(Stores.memory()) {
            @Override
            protected void beforeRequest() {
                if (down.get()) {
                    meanwhile.get().run();
                    throw new StorageException("down", false, null);
                }
            }
        };
        try (Lake broken = TickLake.open(store);
                Lake local = TickLake.open(folder)) {
            Scan rows = broken.createTable("t", trades("t", TRADES).scan()).scan();
            down.set(true);

            assertThatThrownBy(() -> local.createTable("copy", rows)).hasMessageContaining("down");
            assertThat(folder).isEmptyDirectory();

            Thread.currentThread().interrupt();
            assertThatThrownBy(() -> lake.createTable("stopped", rows)).isInstanceOf(CancelledException.class);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(lake.tableNames()).containsExactly("t");

            meanwhile.set(() -> local.table("copy").append(lake.scan("t")));
            assertThatThrownBy(() -> local.createTable("copy", rows)).hasMessageContaining("down");
            assertThat(local.scan("copy").count()).isPositive();
        }
    }

    @Test
    void theCommitSaysWhatItWasMadeFrom() {
        Table trades = trades("trades", TRADES);
        Table quotes = trades("quotes", TRADES);
        quotes.append(trades.scan());
        TickSource joined = trades.scan().asOf(quotes.scan(), AsOf.inclusive());
        Table made = lake.createTable("made", joined);
        BulkAccess engine = BulkAccess.of(lake);

        assertThat(made.history(1).get(0).metadata())
                .containsEntry("ticklake.inputs", engine.locate("trades") + "@1\n" + engine.locate("quotes") + "@2")
                .containsEntry("ticklake.plan", joined.describe());
        try (Transaction both = made.begin().metadata(Map.of("job", "nightly"))) {
            assertThat(both.append(quotes.at(1).scan())
                            .append(quotes.scan())
                            .commit()
                            .metadata())
                    .containsEntry("job", "nightly")
                    .containsEntry(
                            "ticklake.inputs", engine.locate("quotes") + "@1\n" + engine.locate("quotes") + "@2");
        }
    }

    @Test
    void theWritersOwnMetadataComesFirst() {
        Table table = trades("t", TRADES);
        String input = BulkAccess.of(lake).locate("t") + "@1";
        for (int room = 0; room < 60 + 2 * input.length(); room += 3) {
            String own = "x".repeat(65_535 - room);
            try (Transaction transaction = table.begin()) {
                transaction
                        .append(table.at(1).scan().limit(0))
                        .append(table.at(0).scan());
                Map<String, String> stored =
                        transaction.metadata(Map.of("k", own)).commit().metadata();
                assertThat(stored).containsEntry("k", own);
                assertThat(stored.get("ticklake.inputs"))
                        .isIn(null, "...", input + "\n...", input + "\n" + input.replaceAll("1$", "0"));
            }
        }
    }

    @ParameterizedTest
    @CsvSource({
        "sftp://me:se/cr et@host/lake/%s, sftp://***@host/lake/t@1",
        "https://host/lake/%s?sig=secret, https://host/lake/t?***@1",
        "https://me:sec?ret@host/%s, https://***@1",
        "https://host:9000/lake/%s, https://host:9000/lake/t@1"
    })
    void aStoresCredentialsAreNotRecorded(String location, String recorded) {
        ObjectStore store = new ForwardingStore(Stores.memory()) {
            @Override
            public String locate(String key) {
                return location.replace("%s", key);
            }
        };
        try (Lake theirs = TickLake.open(store)) {
            Table copy = lake.createTable(
                    "copy", theirs.createTable("t", trades("t", TRADES).scan()).scan());
            Map<String, String> metadata = copy.history(1).get(0).metadata();
            assertThat(metadata).containsEntry("ticklake.inputs", recorded);
            assertThat(metadata.toString()).doesNotContain("me:", "secret");
        }
    }

    private Table trades(String name, TableSpec spec) {
        Table table = lake.createTable(name, spec);
        Ticks.append(
                table,
                List.of(
                        row(OPEN, "A", 1.0, 1L, null, "X"),
                        row(OPEN.plusSeconds(110), "A", 2.0, 2L, null, "Y"),
                        row(OPEN.plusSeconds(170), "A", 2.5, 3L, null, null)));
        return table;
    }

    private static TableSpec priced(ColumnType price) {
        return TableSpec.of(Schema.of(
                Column.required("ts", ColumnType.TIMESTAMP_NS),
                Column.required("symbol", ColumnType.STRING),
                Column.required("PRICE", price),
                Column.optional("note", ColumnType.STRING)));
    }

    private static List<Long> arrivals(TickSource source) {
        List<Long> times = new ArrayList<>();
        Replay.of(source).run(tick -> times.add(tick.timeNanos()));
        return times;
    }
}
