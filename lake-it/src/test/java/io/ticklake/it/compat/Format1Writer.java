package io.ticklake.it.compat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Compaction;
import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Schema;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Transaction;
import io.ticklake.Vacuum;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.it.EveryType;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Wrote {@code lake-it/compat/format-1}, which is never written again: this shows what the tables hold, and is the
 * start for the next format's. The expected rows are those that went in, not those that a reader gave back.
 */
final class Format1Writer {
    /** Version N of a table is committed N hours after this. */
    static final Instant CREATED = Instant.parse("2026-01-01T00:00:00Z");

    /** When Chicago's session of 14 March 2025 begins. */
    static final Instant ROLL = Instant.parse("2025-03-13T22:00:00Z");

    /** Tables that all hold the rows of {@code every-type.txt}. */
    static final Map<String, TableSpec> LAYOUTS = Map.of(
            "sliced", everyType(Layout.SLICED, Partitioning.DAY, Compression.ZSTD),
            "by-symbol", everyType(Layout.BY_SYMBOL, Partitioning.MONTH, Compression.SNAPPY),
            "by-time", everyType(Layout.BY_TIME, Partitioning.NONE, Compression.NONE),
            "day-and-symbol", everyType(Layout.SLICED, Partitioning.DAY_AND_SYMBOL, Compression.ZSTD));

    static final TableSpec FUTURES = TableSpec.of(Schema.of(
                    Column.required("ts", ColumnType.TIMESTAMP_NS),
                    Column.required("symbol", ColumnType.STRING),
                    Column.required("seq", ColumnType.INT64),
                    Column.required("id", ColumnType.INT32)))
            .sequenceColumn("seq")
            .session(Session.of("America/Chicago@17:00"))
            .partitioning(Partitioning.DAY)
            .fileOptions(files(Layout.SLICED, Compression.ZSTD));

    private Format1Writer() {}

    /** Takes a folder that does not exist yet. */
    public static void main(String[] args) throws IOException {
        Path folder = Files.createDirectory(Path.of(args[0]));
        for (String name : LAYOUTS.keySet()) {
            List<List<Object>> rows = new ArrayList<>();
            write(folder, name, LAYOUTS.get(name), List.of(table -> rows.addAll(new EveryType(1).append(table, 150))));
            rows.sort(Comparator.comparing(row -> (Instant) row.get(0)));
            Files.write(
                    folder.resolve("every-type.txt"),
                    rows.stream().map(Format1Writer::line).toList());
        }
        write(folder, "history", FUTURES, history());
        write(folder, "vacuumed", FUTURES, historyAndVacuum());
    }

    /** A row as text that is exact, and the same on every JDK. */
    static String line(List<Object> row) {
        return row.stream()
                .map(value -> value instanceof Double || value instanceof Float
                        ? Double.toHexString(((Number) value).doubleValue())
                        : value instanceof String text ? '"' + text.replace("\n", "\\n") + '"' : String.valueOf(value))
                .collect(Collectors.joining(" "));
    }

    static RowAppender tick(RowAppender rows, Instant time, String symbol, int seq, int id) {
        return rows.tick(time, symbol).set("seq", seq).set("id", id);
    }

    /** Versions 1 to 13. Most ticks tie, so that only the stored order of arrival tells them apart. */
    private static List<Consumer<Table>> history() {
        Instant eve = ROLL.minusNanos(1);
        return List.of(
                table -> table.append(rows -> {
                    tick(rows, ROLL, "A", 2, 3);
                    tick(rows, ROLL, "B", 1, 2);
                    tick(rows, eve, "A", 1, 1);
                }),
                table -> table.snapshot().tag("first"),
                commit(all -> all.batchId("vendor/a.csv").message("Späte Ticks").append(rows -> {
                    tick(rows, ROLL, "B", 1, 4);
                    tick(rows, eve, "A", 1, 5);
                })),
                commit(all -> all.streamBatch("feed", 1).append(rows -> tick(rows, ROLL, "A", 1, 6))),
                table -> table.snapshot().tag("dropped"),
                table -> table.untag("dropped"),
                table -> table.delete(Filter.parse("id = 2")),
                table -> table.addColumn("venue", ColumnType.STRING),
                table -> table.replace(
                        Filter.parse("date = '2025-03-13'"),
                        rows -> tick(rows, eve, "A", 1, 7).set("venue", "X")),
                commit(all ->
                        all.append(rows -> tick(rows, ROLL, "B", 1, 9)).append(rows -> tick(rows, ROLL, "B", 1, 8))),
                table -> table.compact(Compaction.DEFAULTS.layout(Layout.BY_TIME)),
                table -> table.restore(7),
                table -> table.restore(11));
    }

    /** Versions 1 to 21. The second vacuum records what the first deleted, and the checkpoint of 20 forgets it. */
    private static List<Consumer<Table>> historyAndVacuum() {
        List<Consumer<Table>> commits = new ArrayList<>(history());
        Vacuum brief = Vacuum.DEFAULTS.retention(Duration.ofMinutes(150)).forced(true);
        commits.add(table -> table.vacuum(brief));
        commits.add(table -> table.vacuum(brief));
        for (int batch = 2; batch <= 7; batch++) {
            int number = batch;
            commits.add(commit(
                    all -> all.streamBatch("feed", number).append(rows -> tick(rows, ROLL, "A", 2, 8 + number))));
        }
        return commits;
    }

    static void write(Path folder, String name, TableSpec spec, List<Consumer<Table>> commits) {
        for (int version = 0; version <= commits.size(); version++) {
            Clock clock = Clock.fixed(CREATED.plus(Duration.ofHours(version)), ZoneOffset.UTC);
            try (Lake lake = TickLake.open(folder, LakeOptions.defaults().clock(clock))) {
                if (version == 0) {
                    lake.createTable(name, spec);
                } else {
                    commits.get(version - 1).accept(lake.table(name));
                }
            }
        }
    }

    private static Consumer<Table> commit(Consumer<Transaction> writes) {
        return table -> {
            try (Transaction transaction = table.begin()) {
                writes.accept(transaction);
                transaction.commit();
            }
        };
    }

    private static TableSpec everyType(Layout layout, Partitioning partitioning, Compression compression) {
        return TableSpec.of(EveryType.SCHEMA).partitioning(partitioning).fileOptions(files(layout, compression));
    }

    /** Small enough for several row groups in a file, and several pages in each. */
    private static FileOptions files(Layout layout, Compression compression) {
        return FileOptions.DEFAULTS
                .layout(layout)
                .sliceRows(60)
                .pageRows(32)
                .targetFileBytes(1 << 20)
                .compression(compression);
    }
}
