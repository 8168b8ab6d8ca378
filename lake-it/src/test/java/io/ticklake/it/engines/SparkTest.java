package io.ticklake.it.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.Snapshot;
import io.ticklake.SourceOptions;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Vacuum;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Importer;
import io.ticklake.it.DuckDb;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Spark with Delta, against our tables and with its own. Starting it is slow, so the tests share a session, and each does much. */
@Tag("engines")
class SparkTest {
    private static final String FEATURES =
            "'delta.enableDeletionVectors' = 'true', 'delta.enableTypeWidening' = 'true', 'delta.checkpointPolicy' = 'v2'";

    private static Spark spark;

    @TempDir
    Path folder;

    @BeforeAll
    static void start(@TempDir Path results) throws IOException {
        spark = new Spark(results);
    }

    @AfterAll
    static void stop() throws IOException {
        spark.close();
    }

    @Test
    void sparkReadsTravelsAndWritesAndWeReadTheResult() throws Exception {
        DocumentedLake.create(folder);
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            SharedTable read = new SharedTable(lake, folder, "read", Partitioning.DAY);
            read.checkpoint();
            read.correctAndCompact();
            read.outgrowCheckpoints();
            read.vacuum();
            String tagged = spark.select("SELECT * FROM " + delta("read") + " VERSION AS OF 1");
            // One query for all conditions: each branch is pruned on its own.
            String filtered = spark.select(IntStream.range(0, SharedTable.CONDITIONS.size())
                    .mapToObj(i -> "SELECT *, " + i + " AS branch FROM " + delta("read") + " WHERE "
                            + SharedTable.CONDITIONS.get(i))
                    .collect(Collectors.joining(" UNION ALL ")));
            String documented =
                    spark.select(DocumentedLake.statements(DocumentedLake.example("sql", "-- Spark", folder))
                            .get(0));

            SharedTable written = new SharedTable(lake, folder, "written", Partitioning.DAY);
            long base = written.table.snapshot().version();
            for (String statement : List.of(
                    "INSERT INTO " + delta("written") + " SELECT "
                            + SharedTable.COLUMNS.replace(" id,", " id + 100000,")
                            + ", IF(id % 2 = 1, DATE '2000-01-01', NULL) FROM " + delta("written") + " WHERE id < 50",
                    "DELETE FROM " + delta("written") + " WHERE id < 20",
                    "OPTIMIZE " + delta("written"),
                    "ALTER TABLE " + delta("written") + " SET TBLPROPERTIES ('delta.checkpointInterval' = '1')",
                    "CREATE TABLE " + delta("theirs")
                            + " USING delta PARTITIONED BY (ric) AS SELECT ts AS at, symbol AS ric, id, d38, array(id) AS ids FROM "
                            + delta("read") + " ORDER BY hash(id)")) {
                spark.run(statement);
            }

            read.assertWasRead(duck, tagged, 1, "TRUE");
            for (int i = 0; i < SharedTable.CONDITIONS.size(); i++) {
                read.assertWasRead(
                        duck,
                        "(FROM " + filtered + " WHERE branch = " + i + ")",
                        read.table.snapshot().version(),
                        SharedTable.CONDITIONS.get(i));
            }
            Instant micros = Instant.parse("2025-03-14T13:30:00.123456Z");
            assertThat(DuckDb.rows(duck, "FROM " + documented))
                    .containsExactlyInAnyOrder(List.of(micros, 100.0), List.of(micros, 104.0));
            written.assertOthersWritesAreRead(duck, base);
            Scan theirs =
                    lake.scan("theirs", SourceOptions.DEFAULTS.timeColumn("at").symbolColumn("ric"));
            assertThat(Rows.replayed(theirs))
                    .isEqualTo(Rows.replayed(read.table.scan().select("ts", "symbol", "id", "d38")));
            Bars hourly = Bars.every(Duration.ofHours(1)).price("id");
            assertThat(Rows.scanned(theirs.bars(hourly)))
                    .isNotEmpty()
                    .isEqualTo(Rows.scanned(read.table.scan().bars(hourly)));
        }
    }

    @Test
    void aTableMappedByNameEqualsSparksReadingAtEachVersion() throws Exception {
        List<String> readings = history(
                "named",
                """
                CREATE TABLE $T USING delta PARTITIONED BY (venue, since)
                TBLPROPERTIES ('delta.columnMapping.mode' = 'name', 'delta.checkpointInterval' = '6',
                'delta.feature.timestampNtz' = 'supported', $FEATURES) AS
                SELECT timestamp_seconds(1741959000 + id) AS ts, concat('S', id % 3) AS symbol, id, IF(id % 2 = 0, 'X', NULL) AS venue,
                DATE '2025-01-02' AS since, float(id / 10) AS price, IF(id % 5 = 0, NULL, smallint(id)) AS size, int(id) AS lots,
                int(-id) AS fee, CAST(id / 100 AS decimal(6,2)) AS rate, id * 1000000007 AS big,
                date_add(DATE '2025-03-14', int(id % 4)) AS settles, concat('n', id) AS note FROM range(3000)""",
                "DELETE FROM $T WHERE id % 7 = 0 OR id < 500",
                "UPDATE $T SET lots = -1 WHERE id % 11 = 0",
                "ALTER TABLE $T RENAME COLUMN venue TO `the venue`",
                "ALTER TABLE $T DROP COLUMN note",
                "ALTER TABLE $T RENAME COLUMN `the venue` TO note",
                """
                ALTER TABLE $T ALTER COLUMN price TYPE double, size TYPE bigint, lots TYPE double, fee TYPE decimal(12,2),
                rate TYPE decimal(24,6), big TYPE decimal(22,2), settles TYPE timestamp_ntz, since TYPE timestamp_ntz""",
                "UPDATE $T SET size = 5000000000, price = 0.1 WHERE id % 13 = 0",
                "RESTORE TABLE $T TO VERSION AS OF 1");
        assertUsed("named", "deletion_vector_.*", ".*checkpoint\\..*\\.json");
        try (Lake lake = TickLake.open(folder)) {
            assertEqualAtEachVersion(lake, "named", readings);
            Importer.into(lake, "imported").load(folder.resolve("named"));
            Rows.assertSame(
                    "imported",
                    Rows.scanned(lake.table("imported").scan().select("ts", "symbol", "id", "venue", "note")),
                    Rows.scanned(lake.scan("named").select("ts", "symbol", "id", "venue", "note")));
            deleteCommitsBefore("named", 6);
            assertEqual(lake, "named", 6, readings.get(6));
        }
    }

    @Test
    void aTableMappedByIdEqualsSparksReadingAtEachVersion() throws Exception {
        spark.run("SET spark.databricks.delta.checkpointV2.topLevelFileFormat = parquet");
        List<String> readings = history(
                "numbered",
                """
                CREATE TABLE $T USING delta TBLPROPERTIES ('delta.columnMapping.mode' = 'id', 'delta.checkpointInterval' = '2', $FEATURES)
                AS SELECT timestamp_seconds(1741959000 - id) AS ts, 'A' AS symbol, id, -id AS a FROM range(100000)""",
                "DELETE FROM $T WHERE id >= 100 AND id % 1000 > 0",
                "ALTER TABLE $T RENAME COLUMN a TO b");
        spark.run("RESET spark.databricks.delta.checkpointV2.topLevelFileFormat");
        assertUsed("numbered", "deletion_vector_.*", ".*checkpoint\\..*\\.parquet");
        try (Lake lake = TickLake.open(folder)) {
            assertEqualAtEachVersion(lake, "numbered", readings);
            deleteCommitsBefore("numbered", 2);
            assertEqual(lake, "numbered", 2, readings.get(2));
        }
    }

    @Test
    void bothGoOnWritingToATableOfOursInWhichSparkUsesEveryFeature() throws Exception {
        try (Lake lake = TickLake.open(folder)) {
            Table table = lake.createTable(
                    "ours",
                    TableSpec.trades()
                            .fileOptions(FileOptions.DEFAULTS.sliceRows(100).pageRows(16)));
            Consumer<RowAppender> ticks = rows -> IntStream.range(0, 500)
                    .forEach(
                            i -> rows.tick(Instant.parse("2025-03-14T13:30:00Z").plusSeconds(i / 10), "S" + i % 3)
                                    .set("price", i / 4.0)
                                    .set("size", i)
                                    .set("venue", "V" + i % 2));
            table.append(ticks);
            List<List<Object>> kept =
                    Rows.replayed(table.scan().where("size % 7 <> 0").select("price"));
            String altered = "ALTER TABLE " + delta("ours");
            spark.run(altered + " SET TBLPROPERTIES ('delta.columnMapping.mode' = 'name', " + FEATURES + ")");
            spark.run("DELETE FROM " + delta("ours") + " WHERE size % 7 = 0");
            assertThat(table.snapshot().files())
                    .extracting(Snapshot.DataFile::deletedRows)
                    .containsExactly(72L);
            assertThat(Rows.replayed(table.scan().select("price"))).isEqualTo(kept);
            table.snapshot().tag("study");
            spark.run(altered + " RENAME COLUMN ts TO time");
            spark.run(altered + " ALTER COLUMN size TYPE bigint");
            spark.run(altered + " DROP COLUMN venue");
            table.addColumn("venue", ColumnType.STRING);
            table.append(ticks);
            long checkpointed = table.append(nothing -> {}).version();
            assertThat(folder.resolve("ours/_delta_log/00000000000000000010.checkpoint.parquet"))
                    .exists();
            table.delete(Filter.parse("size < 20"));
            table.compact();
            // Spark starts from our checkpoint once it has forgotten the table.
            spark.run("FORGET");
            assertEqual(lake, "ours", checkpointed, read("ours", checkpointed));
            spark.run("UPDATE " + delta("ours")
                    + " SET size = 5000000000 WHERE venue = 'V1' AND time < '2025-03-14 13:30:10'");
            assertThat(table.scan().where("size = 5000000000").count()).isEqualTo(40);

            assertThat(table.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true))
                            .files())
                    .isNotEmpty();
            assertEqual(
                    lake,
                    "ours",
                    table.snapshot().version(),
                    read("ours", table.snapshot().version()));
            long restored = table.restore(table.tags().get("study")).version();
            assertEqual(lake, "ours", restored, read("ours", restored));
            assertThat(Rows.replayed(table.scan().select("price"))).isEqualTo(kept);
            assertThat(table.verify().problems()).isEmpty();
        }
    }

    /** Runs statements that make one version each, and returns Spark's reading after each. */
    private List<String> history(String table, String... statements) throws Exception {
        List<String> readings = new ArrayList<>();
        for (String statement : statements) {
            spark.run(statement.replace("$T", delta(table)).replace("$FEATURES", FEATURES));
            readings.add(spark.select("SELECT * FROM " + delta(table)));
        }
        return readings;
    }

    private String read(String table, long version) throws Exception {
        return spark.select("SELECT * FROM " + delta(table) + " VERSION AS OF " + version);
    }

    private static void assertEqualAtEachVersion(Lake lake, String table, List<String> readings) throws SQLException {
        for (int version = 0; version < readings.size(); version++) {
            assertEqual(lake, table, version, readings.get(version));
        }
    }

    /** Compares a scan, a replay, a count, and a filter on each column's first and last value. */
    private static void assertEqual(Lake lake, String table, long version, String reading) throws SQLException {
        Scan scan = lake.scan(table, SourceOptions.DEFAULTS.version(version));
        List<String> names = scan.schema().names();
        String what = table + "@" + version;
        try (Connection duck = DuckDb.connect()) {
            assertThat(DuckDb.rows(duck, "SELECT column_name FROM (DESCRIBE FROM " + reading + ")"))
                    .flatExtracting(row -> row)
                    .filteredOn(name -> !name.equals("date"))
                    .isEqualTo(names);
            String columns = scan.schema().columns().stream()
                    .map(column -> (column.type().isTimestamp() ? "make_timestamptz(epoch_us(\"%s\"))" : "\"%s\"")
                            .formatted(column.name()))
                    .collect(Collectors.joining(", "));
            List<List<Object>> theirs = DuckDb.rows(duck, "SELECT " + columns + " FROM " + reading);
            Rows.assertSame(what, Rows.scanned(scan), theirs);
            Rows.assertSame(what + " replayed", Rows.replayed(scan), theirs);
            assertThat(scan.count()).as(what).isPositive().isEqualTo(theirs.size());
            for (String name : names) {
                int index = names.indexOf(name);
                for (List<Object> row : List.of(theirs.get(0), theirs.get(theirs.size() - 1))) {
                    Object value = row.get(index);
                    Filter filter = value == null ? Filter.isNull(name) : Filter.equal(name, value);
                    assertThat(scan.where(filter).count())
                            .as("%s where %s", what, filter)
                            .isEqualTo(theirs.stream()
                                    .filter(other -> Objects.equals(other.get(index), value))
                                    .count());
                }
            }
        }
    }

    /** Asserts that Spark wrote files with such names. */
    private void assertUsed(String table, String... patterns) throws IOException {
        try (Stream<Path> files = Files.walk(folder.resolve(table))) {
            List<String> names =
                    files.map(file -> file.getFileName().toString()).toList();
            Stream.of(patterns).forEach(pattern -> assertThat(names).anyMatch(name -> name.matches(pattern)));
        }
    }

    private void deleteCommitsBefore(String table, int version) throws IOException {
        for (int earlier = 0; earlier < version; earlier++) {
            Files.delete(folder.resolve(String.format(Locale.ROOT, "%s/_delta_log/%020d.json", table, earlier)));
        }
    }

    private String delta(String table) {
        return "delta.`" + folder.resolve(table) + "`";
    }
}
