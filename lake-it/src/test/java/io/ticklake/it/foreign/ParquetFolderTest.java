package io.ticklake.it.foreign;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Bars;
import io.ticklake.Explanation;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Session;
import io.ticklake.SourceOptions;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.it.DuckDb;
import io.ticklake.it.Rows;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Files and Hive-style folders that DuckDB wrote, with no log. */
class ParquetFolderTest {
    /** Unsorted, with ties in time, over three UTC days. */
    private static final String TICKS = """
            SELECT TIMESTAMPTZ '2025-03-03 00:00:00Z' + to_seconds(i * 7919 %% 1000 * 259) AS ts, ['BAGO', 'BTC/USD', 'a+b 5%%', '0700'][i %% 4 + 1] AS symbol,
                   i AS id, (i %% 50 / 4)::DOUBLE AS price, DATE '2025-03-03' + (i * 7919 %% 1000 * 259 // 86400)::INT AS date
            FROM range(%d) AS t(i)""";

    @TempDir
    Path folder;

    private Connection duck;
    private Lake lake;

    @BeforeEach
    void open() throws SQLException {
        duck = DuckDb.connect();
        lake = TickLake.open(folder);
        sql("CREATE TABLE ticks AS " + String.format(Locale.ROOT, TICKS, 3000));
    }

    @AfterEach
    void close() throws SQLException {
        lake.close();
        duck.close();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COMPRESSION snappy",
                "COMPRESSION lz4_raw, PARQUET_VERSION v2",
                "COMPRESSION gzip, WRITE_PARTITION_COLUMNS true"
            })
    void aHiveFolderIsPrunedByItsNamesAndReplaysInOrder(String options) throws SQLException, IOException {
        copy("FROM ticks", "hive", "PARTITION_BY (date, symbol), " + options);
        Files.writeString(folder.resolve("hive/_SUCCESS"), "");
        Files.writeString(folder.resolve("hive/README.txt"), "no data");
        Files.writeString(
                Files.createDirectories(folder.resolve("hive/_temporary")).resolve("half.parquet"), "PAR1");
        Scan scan = lake.scan("hive").select("ts", "symbol", "id", "price", "date");

        // Ties replay as they lie in their file, which is not the order in which DuckDB was given them.
        String stored = "read_parquet('" + folder.resolve("hive/date=*/*/*.parquet") + "', file_row_number = true)";
        assertThat(Rows.replayed(scan))
                .hasSize(3000)
                .isEqualTo(DuckDb.rows(
                        duck,
                        "SELECT t.* FROM ticks t JOIN " + stored
                                + " USING (id) ORDER BY t.ts, t.symbol, file_row_number"));
        Scan one = scan.symbols("a+b 5%").between(LocalDate.of(2025, 3, 4), LocalDate.of(2025, 3, 5));
        assertThat(one.explain().files()).isEqualTo(new Explanation.Stage(1, 12));
        Rows.assertSame(
                "one file",
                Rows.scanned(one),
                DuckDb.rows(duck, "FROM ticks WHERE symbol = 'a+b 5%' AND date = '2025-03-04'"));
    }

    @Test
    void barsOfUnsortedFilesAreThoseOfSql() throws SQLException {
        sql("CREATE TABLE once AS FROM ticks WHERE id < 1000");
        copy("FROM once", "hive", "PARTITION_BY (date)");
        assertThat(Rows.scanned(lake.scan("hive")
                        .bars(Bars.every(Duration.ofHours(1)))
                        .select("symbol", "ts", "open", "high", "close", "ticks")))
                .hasSize(288)
                .isEqualTo(DuckDb.rows(duck, """
                SELECT symbol, to_timestamp(epoch_ms(ts) // 3600000 * 3600) AS hour, arg_min(price, ts), max(price), arg_max(price, ts), count(*)
                FROM once GROUP BY 1, 2 ORDER BY 2, 1"""));
    }

    @Test
    void partitionValuesGetTheTypeThatKeepsThemAsWritten() throws SQLException {
        copy(
                "SELECT 1 AS x, 2025 AS year, '0700' AS code, '7203' AS symbol, NULL::DATE AS expiry UNION ALL SELECT 2, -1, '1', '1', DATE '2025-03-21'",
                "typed",
                "PARTITION_BY (year, code, symbol, expiry)");
        assertThat(lake.scan("typed").schema())
                .hasToString("(x int32, code string, expiry date, symbol string, year int64)");
        assertThat(Rows.scanned(lake.scan("typed").where("expiry IS NULL")))
                .containsExactly(Arrays.asList(1L, "0700", null, "7203", 2025L));
    }

    @Test
    void columnsBindByNameAndMayBeAbsent() throws SQLException, IOException {
        Files.createDirectory(folder.resolve("grown.parquet"));
        copy("SELECT 1::BIGINT AS id, 'old' AS note", "grown.parquet/a.parquet", "");
        copy("SELECT 2.5::DOUBLE AS price, 2::INT AS ID", "grown.parquet/b.parquet", "");
        assertThat(Rows.scanned(lake.scan("grown.parquet")))
                .containsExactlyInAnyOrder(Arrays.asList(1L, "old", null), Arrays.asList(2L, null, 2.5));

        copy("SELECT 'three' AS id", "grown.parquet/ab.parquet", "");
        assertThatThrownBy(() -> Rows.scanned(lake.scan("grown.parquet")))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContainingAll("ab.parquet", "is string");
    }

    @Test
    void aTypeThatDriftsBetweenFilesIsWidenedOrRefused() throws SQLException, IOException {
        Files.createDirectory(folder.resolve("drift"));
        copy("SELECT 1::TINYINT AS size, 1::TINYINT AS side, TIMESTAMP_NS '2025-03-03' AS ts", "drift/a.parquet", "");
        copy("SELECT 2 AS size, 300 AS side, 1741000000000 AS ts", "drift/b.parquet.gzip", "");
        copy("SELECT 70000 AS size", "drift/c.parquet", "");
        Scan scan = lake.scan("drift");

        assertThat(Rows.scanned(scan.select("size")))
                .containsExactlyInAnyOrder(List.of(1L), List.of(2L), List.of(70_000L));
        assertThat(Rows.scanned(scan.select("side").where("side > 0")))
                .containsExactlyInAnyOrder(List.of(1L), List.of(300L));
        assertThatThrownBy(() -> scan.where("ts > '2025-01-01'").count()).hasMessageContaining("is int64");
    }

    @Test
    void aColumnThatOnlyAMiddleFileHasIsThere() throws SQLException, IOException {
        copy("SELECT i AS part, i AS id FROM range(100) t(i)", "days", "PARTITION_BY (part)");
        copy("SELECT 70::BIGINT AS id, 'X' AS venue", "days/part=70/data_0.parquet", "");
        assertThat(Rows.scanned(lake.scan("days").where("venue IS NOT NULL"))).containsExactly(List.of(70L, "X", 70L));

        Files.writeString(folder.resolve("days/part=50/data_0.parquet"), "cut short while it was written");
        assertThat(lake.scan("days").where("part > 50").count()).isEqualTo(49);
        assertThatThrownBy(() -> Rows.scanned(lake.scan("days"))).hasMessageContaining("part=50");
    }

    /** DuckDB writes what the clocks showed at known instants, around both changes of 2025 but for the repeated hour. */
    @ParameterizedTest
    @ValueSource(strings = {"TIMESTAMP", "TIMESTAMP_NS", "TIMESTAMP_MS"})
    void timesWithoutAZoneAreReadInTheOneThatIsGiven(String type) throws SQLException {
        sql(
                "CREATE TABLE known AS SELECT i AS id, TIMESTAMPTZ '2025-03-01 00:00:00Z' + to_minutes(37 * i) AS ts FROM range(10000) t(i)");
        sql("DELETE FROM known WHERE ts BETWEEN '2025-11-02 05:00:00Z' AND '2025-11-02 07:00:00Z'");
        copy(
                "SELECT id, timezone('America/New_York', ts)::" + type
                        + " AS ts, 'A' AS symbol, ts AS zoned FROM known",
                "local.parquet",
                "ROW_GROUP_SIZE 2048");
        SourceOptions session = SourceOptions.DEFAULTS.session(Session.of("America/New_York"));
        assertThatThrownBy(() -> lake.scan("local.parquet", session)).hasMessageContaining("--zone America/New_York");

        Scan scan = lake.scan("local.parquet", session.zone(ZoneId.of("America/New_York")));
        assertThat(Rows.replayed(scan.select("id", "ts", "zoned")))
                .hasSizeGreaterThan(9990)
                .allMatch(row -> row.get(2)
                        .equals(row.get(1) instanceof Long nanos ? Instant.ofEpochSecond(0, nanos) : row.get(1)))
                .map(row -> row.subList(0, 1))
                .isEqualTo(DuckDb.rows(duck, "SELECT id FROM known ORDER BY id"));
        for (int id : new int[] {0, 322, 323, 2047, 2048, 9999}) {
            Instant time = Instant.parse("2025-03-01T00:00:00Z").plusSeconds(37L * 60 * id);
            assertThat(Rows.scanned(scan.between(time, time.plusSeconds(1)).select("id")))
                    .containsExactly(List.of((long) id));
        }
        assertThat(scan.until(Instant.parse("2025-03-02T00:00:00Z"))
                        .explain()
                        .rowGroups()
                        .kept())
                .isOne();
    }

    @Test
    void aTimeThatTheClockShowedTwiceOrNeverIsRefused() throws SQLException, IOException {
        SourceOptions newYork = SourceOptions.DEFAULTS.zone(ZoneId.of("America/New_York"));
        copy("SELECT unnest([TIMESTAMP '2025-11-02 00:30:00', '2025-11-02 01:30:00']) AS ts", "twice.parquet", "");
        copy("SELECT unnest([TIMESTAMP '2025-03-09 03:30:00', '2025-03-09 02:30:00']) AS ts", "never.parquet", "");

        assertThatThrownBy(() -> Rows.scanned(lake.scan("twice.parquet", newYork)))
                .hasMessageContainingAll("01:30", "twice");
        assertThatThrownBy(() -> Rows.scanned(lake.scan("never.parquet", newYork)))
                .hasMessageContainingAll("skipped", "-05:00");
        assertThat(Rows.scanned(lake.scan("never.parquet", newYork.zone(ZoneId.of("-05:00")))))
                .contains(List.of(Instant.parse("2025-03-09T07:30:00Z")));

        Files.createDirectory(folder.resolve("mixed"));
        copy("SELECT TIMESTAMP '2025-03-03' AS ts", "mixed/a.parquet", "");
        copy("SELECT TIMESTAMPTZ '2025-03-03 00:00:00Z' AS ts", "mixed/b.parquet", "");
        assertThatThrownBy(() -> lake.scan("mixed", newYork)).hasMessageContaining("a zone in some files");
    }

    @Test
    void aDeltaTablesTimesWithoutAZoneAndTheirStatisticsAreReadInItToo() throws SQLException, IOException {
        Files.createDirectories(folder.resolve("ntz/_delta_log"));
        copy("SELECT TIMESTAMP '2025-03-03 09:30:00' AS ts", "ntz/a.parquet", "");
        Files.writeString(folder.resolve("ntz/_delta_log/00000000000000000000.json"), """
                {"protocol":{"minReaderVersion":3,"minWriterVersion":7,"readerFeatures":["timestampNtz"],"writerFeatures":["timestampNtz"]}}
                {"metaData":{"id":"1","format":{"provider":"parquet"},"partitionColumns":[],"configuration":{},"schemaString":"{'type':'struct','fields':[{'name':'ts','type':'timestamp_ntz','nullable':true,'metadata':{}}]}"}}
                {"add":{"path":"a.parquet","partitionValues":{},"size":SIZE,"modificationTime":1,"dataChange":true,"stats":"{'numRecords':1,'minValues':{'ts':'2025-03-03T09:30:00.000'},'maxValues':{'ts':'2025-03-03T09:30:00.000'}}"}}
                """.replace("'", "\\\"")
                .replace("SIZE", Long.toString(Files.size(folder.resolve("ntz/a.parquet")))));
        Instant open = Instant.parse("2025-03-03T14:30:00Z");

        assertThatThrownBy(() -> lake.scan("ntz", SourceOptions.DEFAULTS.session(Session.of("Asia/Tokyo"))))
                .hasMessageContaining("have no zone");
        assertThat(Rows.scanned(lake.scan("ntz", SourceOptions.DEFAULTS.zone(ZoneId.of("America/New_York")))
                        .from(open)))
                .containsExactly(List.of(open));
    }

    @Test
    void aRowThatEndsBeforeItStartsNeverReplays() throws SQLException {
        copy("SELECT ts, symbol, ts - INTERVAL 1 SECOND AS \"end\", price AS close FROM ticks", "early.parquet", "");

        assertThatThrownBy(() -> Rows.replayed(lake.scan("early.parquet")))
                .hasMessageContaining("ends before it starts");
        assertThat(Rows.scanned(lake.scan("early.parquet"))).hasSize(3000);
    }

    @Test
    void aPartitionOfATableIsRefused() {
        lake.createTable("trades", TableSpec.trades())
                .append(rows -> rows.tick(0, "BAGO").set("price", 1.0).set("size", 1));

        assertThatThrownBy(() -> lake.scan("trades/date=1970-01-01")).hasMessageContaining("a name is one folder");
        try (Lake within = TickLake.open(folder.resolve("trades"))) {
            assertThatThrownBy(() -> within.scan("date=1970-01-01")).hasMessageContaining("trades/_delta_log");
        }
    }

    @Test
    void rowGroupsArePrunedAndCounted() throws SQLException {
        copy(String.format(Locale.ROOT, TICKS, 20_480), "big.parquet", "ROW_GROUP_SIZE 2048");
        Meter meter = new Meter();
        Scan scan = lake.scan("big.parquet").where("id BETWEEN 2100 AND 2199").meteredBy(meter);
        Explanation plan = scan.explain();

        assertThat(Rows.scanned(scan)).hasSize(100);
        assertThat(plan.rowGroups()).isEqualTo(new Explanation.Stage(1, 10));
        assertThat(meter.usage()).isEqualTo(plan.usage());
        assertThat(meter.usage().dataBytesRead())
                .isBetween(1L, folder.resolve("big.parquet").toFile().length() / 9);
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void aRowGroupLargerThanTheBudgetIsScannedAndReplayed() throws SQLException {
        sql("CREATE TABLE wide AS SELECT *, md5(id::TEXT) AS a, md5((-id)::TEXT) AS b FROM ("
                + String.format(Locale.ROOT, TICKS, 70_000) + ")");
        copy("FROM wide", "wide.parquet", "COMPRESSION uncompressed");
        assertThat(folder.resolve("wide.parquet").toFile().length()).isGreaterThan(4 << 20);
        try (Lake small = TickLake.open(folder, LakeOptions.defaults().memoryBytes(4 << 20))) {
            List<List<Object>> expected = DuckDb.rows(duck, "FROM wide ORDER BY ts, symbol, id");
            assertThat(small.scan("wide.parquet").explain().rowGroups().total()).isOne();
            Rows.assertSame("scanned", Rows.scanned(small.scan("wide.parquet")), expected);
            assertThat(Rows.replayed(small.scan("wide.parquet")).equals(expected))
                    .as("replayed in order")
                    .isTrue();
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "ticklake.slow", matches = "true", disabledReason = "run with -Dticklake.slow")
    void manyFilesThatOverlapInTimeReplayFromABucketInASmallBudget() throws SQLException {
        sql("CREATE TABLE wide AS SELECT ts, symbol, id % 12 AS part, md5(id::TEXT) AS a, md5((-id)::TEXT) AS b FROM ("
                + String.format(Locale.ROOT, TICKS, 70_000) + ")");
        copy("FROM wide", "parts", "COMPRESSION uncompressed, PARTITION_BY (part)");
        try (ObjectStore bucket = Stores.withLatency(Stores.local(folder), Duration.ZERO);
                Lake small = TickLake.open(bucket, LakeOptions.defaults().memoryBytes(4 << 20))) {
            List<List<Object>> rows = Rows.replayed(small.scan("parts").select("ts", "a", "b"));
            assertThat(rows.stream().map(row -> (Instant) row.get(0)).toList()).isSorted();
            Rows.assertSame("replayed", rows, DuckDb.rows(duck, "SELECT ts, a, b FROM wide"));
        }
    }

    @Test
    void timeAndSymbolCanBeNamedAndGiveATradingDate() throws SQLException {
        copy("SELECT ts::TIMESTAMP_NS AS at, symbol AS ric, id FROM ticks", "named", "");
        assertThat(lake.scan("named").count()).isEqualTo(3000);
        assertThatThrownBy(() -> lake.scan("named").replay())
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("--time");
        assertThatThrownBy(() -> lake.scan("named", SourceOptions.DEFAULTS.timeColumn("id")))
                .hasMessageContaining("'id' is int64");

        Scan scan = lake.scan(
                "named",
                SourceOptions.DEFAULTS.timeColumn("AT").symbolColumn("ric").session(Session.of("UTC@17:00")));
        assertThat(Rows.replayed(scan.where("date = '2025-03-04'").select("id", "date")))
                .isNotEmpty()
                .isEqualTo(
                        DuckDb.rows(
                                duck,
                                "SELECT id, DATE '2025-03-04' FROM ticks WHERE ts >= '2025-03-03 17:00:00Z' AND ts < '2025-03-04 17:00:00Z' ORDER BY ts, symbol, id"));
    }

    @Test
    void rowsWithNoPlaceInAReplayAreRefusedAndNeverDropped() throws SQLException {
        copy(
                "SELECT ts::TIMESTAMP AS ts, symbol FROM (VALUES ('2025-03-03', 'A'), (NULL, 'A'), ('2025-03-03', NULL), ('9999-12-31', 'A')) AS t(ts, symbol)",
                "gaps.parquet",
                "");
        Scan scan = lake.scan("gaps.parquet");
        assertThat(Rows.scanned(scan.select("date")))
                .extracting(row -> row.get(0))
                .containsExactly(LocalDate.of(2025, 3, 3), null, LocalDate.of(2025, 3, 3), LocalDate.of(9999, 12, 31));
        assertThatThrownBy(() -> Rows.replayed(scan))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("'ts' is null in 1");
        assertThatThrownBy(() -> Rows.replayed(scan.where("ts IS NOT NULL")))
                .hasMessageContaining("'symbol' is null in 1");
        assertThatThrownBy(() -> Rows.replayed(scan.symbols("A").where("ts IS NOT NULL")))
                .hasMessageContaining("9999-12-31");
        assertThat(Rows.replayed(scan.symbols("A").where("ts < '2100-01-01'"))).hasSize(1);
    }

    @Test
    void nestedColumnsAreLeftOutAndRefusedByName() throws SQLException {
        copy("SELECT [1, 2] AS sizes, {'bid': 1} AS book, 7 AS id", "nested.parquet", "");
        Scan scan = lake.scan("nested.parquet");
        assertThat(Rows.scanned(scan)).containsExactly(List.of(7L));
        assertThatThrownBy(() -> scan.select("id", "BOOK"))
                .isInstanceOf(UnsupportedFeatureException.class)
                .hasMessageContaining("'book' is nested");
        assertThatThrownBy(() -> scan.where("id = 1 OR NOT sizes IS NULL")).hasMessageContaining("'sizes' is nested");
    }

    @Test
    void aFileThatIsWrittenAnewIsReadAnew() throws SQLException {
        copy("SELECT 1 AS id", "again.parquet", "");
        assertThat(Rows.scanned(lake.scan("again.parquet"))).containsExactly(List.of(1L));
        copy("SELECT 'two' AS word", "again.parquet", "");
        assertThat(Rows.scanned(lake.scan("again.parquet"))).containsExactly(List.of("two"));
    }

    @Test
    void whatCannotBeReadRightIsRefused() throws SQLException, IOException {
        copy("FROM ticks", "plain.parquet", "");
        Files.writeString(folder.resolve("ticks.csv"), "ts,symbol,price\n");
        try (Lake inner = TickLake.open(folder.resolve("inner"));
                ObjectStore cached = Stores.cached(Stores.local(folder), folder.resolve("cache"), 1 << 20);
                Lake cachedLake = TickLake.open(cached)) {
            inner.createTable("trades", TableSpec.trades());
            assertThatThrownBy(() -> inner.scan("trades", SourceOptions.DEFAULTS.symbolColumn("venue")))
                    .hasMessageContaining("are fixed");
            assertThatThrownBy(() -> cachedLake.scan("plain.parquet")).hasMessageContaining("without the cache");
        }
        assertThatThrownBy(() -> lake.scan("inner"))
                .isInstanceOf(InvalidInputException.class)
                .hasMessageContaining("trades/_delta_log");
        assertThatThrownBy(() -> lake.scan("plain")).isInstanceOf(NotFoundException.class);
        assertThatThrownBy(() -> lake.scan("ticks.csv"))
                .isInstanceOf(CorruptDataException.class)
                .hasMessageContaining("another format");
        assertThatThrownBy(() -> lake.scan("plain.parquet", SourceOptions.DEFAULTS.version(0)))
                .hasMessageContaining("no versions");
        assertThatThrownBy(() -> lake.scan("plain.parquet").splitByDates(2)).hasMessageContaining("no version");
    }

    private void copy(String query, String name, String options) throws SQLException {
        sql("COPY (" + query + ") TO '" + folder.resolve(name) + "' (FORMAT parquet"
                + (options.isEmpty() ? "" : ", " + options) + ")");
    }

    private void sql(String text) throws SQLException {
        try (Statement statement = duck.createStatement()) {
            statement.execute(text);
        }
    }
}
