package io.ticklake.it.engines;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.OnDuplicate;
import io.ticklake.Partitioning;
import io.ticklake.Session;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.Vacuum;
import io.ticklake.it.DeltaKernel;
import io.ticklake.it.DuckDb;
import io.ticklake.it.EveryType;
import io.ticklake.it.Rows;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table of every type that TickLake and another engine both work on, with the rows that it should hold. */
final class SharedTable {
    static final String TAG = "study";
    static final String COLUMNS = String.join(", ", EveryType.SCHEMA.names());

    /** Conditions that every engine can spell, on columns with statistics in the log, only in footers, and in neither. */
    static final List<String> CONDITIONS = List.of(
            "id >= 0",
            "symbol = 'BTC/USD'",
            "ts >= '2025-03-01T01:02:03.456789Z'",
            "received < 0",
            "i64 = 9223372036854775807",
            "note > 'zzz'",
            "f64 < -1.5");

    final Path folder;
    final Table table;
    private final Lake lake;
    private final EveryType ticks = new EveryType(7);
    private final List<List<Object>> rows = new ArrayList<>();

    /** Version 1 is tagged. The latest has three small writes, and no checkpoint yet. */
    SharedTable(Lake lake, Path lakeFolder, String name, Partitioning partitioning) {
        this.lake = lake;
        folder = lakeFolder.resolve(name);
        table = lake.createTable(
                name,
                TableSpec.of(EveryType.SCHEMA)
                        .session(Session.of("America/Chicago@17:00"))
                        .partitioning(partitioning)
                        .fileOptions(FileOptions.DEFAULTS.sliceRows(100).pageRows(40)));
        rows.addAll(ticks.append(table, 400));
        table.snapshot().tag(TAG);
        rows.addAll(ticks.append(table, 200));
        rows.addAll(ticks.append(table, 200));
    }

    /** Commits nothing until the log has a checkpoint, and returns that version. */
    long checkpoint() {
        while (!Files.exists(folder.resolve("_delta_log/_last_checkpoint"))) {
            assertThat(table.append(nothing -> {}).version()).isLessThan(200);
        }
        return table.snapshot().version();
    }

    /** Deletes some rows and compacts, and returns that version. */
    long correctAndCompact() {
        table.delete(Filter.between("id", 100, 110));
        rows.removeIf(row -> id(row) >= 100 && id(row) < 110);
        return table.compact().orElseThrow().version();
    }

    /** Declares a key, and makes the state so large that the log gets a checkpoint with tombstones and then bundles. */
    void outgrowCheckpoints() {
        table.dedupe(List.of("id"), OnDuplicate.SKIP);
        try (Transaction transaction = table.begin()) {
            transaction
                    .batchIds(Stream.generate(() -> UUID.randomUUID().toString())
                            .limit(2000)
                            .toList())
                    .metadata(Map.of("run", "7"))
                    .commit();
        }
        IntStream.range(0, 31).forEach(i -> table.append(nothing -> {}));
        assertThat(folder.resolve("_delta_log")).isDirectoryContaining("glob:**.ticklake.gz");
    }

    void vacuum() {
        assertThat(table.vacuum(Vacuum.DEFAULTS.retention(Duration.ZERO).forced(true))
                        .files())
                .isNotEmpty();
    }

    /** Asserts that what another engine read, given as a DuckDB table, is a version's matching rows. */
    void assertWasRead(Connection duck, String theirs, long version, String condition) throws SQLException {
        List<List<Object>> ours = Rows.replayed(table.at(version).scan().where(condition));
        assertThat(ours).as(condition).isNotEmpty();
        Rows.assertSame(theirs + ", " + condition, DuckDb.rows(duck, "SELECT " + COLUMNS + " FROM " + theirs), ours);
    }

    /**
     * Checks the three versions after {@code base}, in which another engine has appended the first 50 rows again, with
     * 100,000 added to their ids and with wrong and null dates; deleted the first 20; and optimised. It has then made a
     * checkpoint. Our compaction must put all back in order.
     */
    void assertOthersWritesAreRead(Connection duck, long base) throws SQLException, IOException {
        List<List<Object>> copies = rows.stream()
                .filter(row -> id(row) < 50)
                .<List<Object>>map(ArrayList::new)
                .toList();
        copies.forEach(row -> row.set(2, id(row) + 100_000));
        rows.addAll(copies);
        assertHolds(table.at(base + 1));
        rows.removeIf(row -> id(row) < 20);
        assertHolds(table.at(base + 2));
        assertThat(table.history().get((int) base + 3).operation()).isEqualTo("OPTIMIZE");
        assertHolds(table.at(base + 3));

        // With its commits gone, only the other engine's checkpoint can give the table.
        Path copy = copyWithoutCommitsBefore(base + 3);
        assertHolds(lake.table(copy.getFileName().toString()).snapshot());
        assertThat(lake.table(copy.getFileName().toString()).tags()).containsEntry(TAG, 1L);

        assertThat(writers(duck)).anyMatch(writer -> !writer.startsWith("ticklake"));
        List<List<Object>> before = Rows.replayed(table.scan());
        long compacted = table.compact().orElseThrow().version();
        assertThat(Rows.replayed(table.scan()).equals(before))
                .as("the replay is unchanged")
                .isTrue();
        assertThat(writers(duck)).hasSize(2).allMatch(writer -> writer.startsWith("ticklake"));
        Rows.assertSame(
                "repaired dates",
                DeltaKernel.rows(folder, compacted, List.of("id", "date")),
                Rows.replayed(table.scan().select("id", "date")));
        assertThat(table.compact()).isEmpty();
    }

    private void assertHolds(Snapshot snapshot) {
        Rows.assertSame("version " + snapshot.version(), Rows.replayed(snapshot.scan()), rows);
        Instant roll = Instant.parse("2025-02-28T23:00:00Z");
        Rows.assertSame(
                "one date",
                Rows.scanned(snapshot.scan().where("date = '2025-03-01' AND symbol = 'BAGO'")),
                rows.stream()
                        .filter(row -> !((Instant) row.get(0)).isBefore(roll)
                                && row.get(1).equals("BAGO"))
                        .toList());
        // The values on which other writers' statistics are loose or wrong.
        Instant last = rows.stream()
                .map(row -> (Instant) row.get(0))
                .max(Instant::compareTo)
                .orElseThrow();
        Map.<String, Object>of(
                        "ts",
                        last,
                        "f64",
                        Double.NaN,
                        "note",
                        "z".repeat(200),
                        "d18",
                        new BigDecimal("9999999999.99999999"),
                        "i64",
                        Long.MAX_VALUE)
                .forEach((column, value) -> assertThat(snapshot.scan()
                                .where(Filter.equal(column, value))
                                .count())
                        .as(column)
                        .isPositive()
                        .isEqualTo(rows.stream()
                                .filter(row -> value.equals(row.get(EveryType.SCHEMA.indexOf(column))))
                                .count()));
    }

    private Path copyWithoutCommitsBefore(long version) throws IOException {
        Path copy = folder.resolveSibling(table.name() + "-copy");
        String firstKept = String.format(Locale.ROOT, "%020d", version);
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.toList()) {
                String name = file.getFileName().toString();
                if (!name.matches("\\d{20}\\..*") || name.compareTo(firstKept) > 0) {
                    Files.copy(file, copy.resolve(folder.relativize(file)));
                }
            }
        }
        return copy;
    }

    /** Who wrote each file of the latest version. */
    private List<String> writers(Connection duck) throws SQLException {
        List<String> writers = new ArrayList<>();
        for (Snapshot.DataFile file : table.snapshot().files()) {
            writers.add((String)
                    DuckDb.rows(duck, "SELECT created_by FROM parquet_file_metadata('" + file.location() + "')")
                            .get(0)
                            .get(0));
        }
        return writers;
    }

    private static long id(List<Object> row) {
        return (Long) row.get(2);
    }
}
