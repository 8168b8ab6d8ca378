package io.ticklake.it.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Session;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.it.DuckDb;
import io.ticklake.it.Rows;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** The small tables and files that seeds are cut from, and the ways in which the targets read them. */
final class Samples {
    static final String TABLE = "t";
    static final String CHECKPOINT = "t/_delta_log/00000000000000000010.checkpoint.parquet";

    /** A sound file may hold billions of rows in a few bytes, and reading them all is no hang. */
    static final int MAX_ROWS = 20_000;

    private static final Instant START = Instant.parse("2025-03-10T14:00:00Z");
    private static final String UUID = "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}";

    private Samples() {}

    /** The objects of a table of trades at version 11, which has seen most kinds of commit. */
    static SortedMap<String, byte[]> trades() {
        ObjectStore store = Stores.memory();
        try (Lake lake = open(store)) {
            TableSpec trades = TableSpec.trades();
            Table table = lake.createTable(
                    TABLE,
                    trades.schema(trades.schema().with(Column.optional("fee", ColumnType.decimal(9, 2))))
                            .session(Session.of("America/Chicago@17:00"))
                            .fileOptions(FileOptions.DEFAULTS.pageRows(4).sliceRows(8)));
            appendDay(table, 0);
            appendDay(table, 1);
            table.snapshot().tag("both");
            table.delete(Filter.parse("date = '2025-03-10'"));
            table.addColumn("received", ColumnType.TIMESTAMP_NS);
            for (int version = 6; version <= 10; version++) {
                table.snapshot().tag("before" + version);
            }
            appendDay(table, 2);
        }
        return objectsOf(store);
    }

    static SortedMap<String, byte[]> objectsOf(ObjectStore store) {
        SortedMap<String, byte[]> objects = new TreeMap<>();
        store.list("", "", new Meter())
                .forEach(object -> objects.put(object.key(), store.get(object.key(), new Meter())));
        return objects;
    }

    static List<byte[]> dataFiles(Map<String, byte[]> objects) {
        return objects.keySet().stream()
                .filter(Samples::isDataFile)
                .map(objects::get)
                .toList();
    }

    static boolean isDataFile(String key) {
        return key.contains("/part-");
    }

    /** With the same UUID everywhere, so that one run's inputs name the next run's files. */
    static String unnamed(String text) {
        return text.replaceAll(UUID, "00000000-0000-4000-8000-000000000000");
    }

    static byte[] unnamed(byte[] content) {
        return unnamed(new String(content, ISO_8859_1)).getBytes(ISO_8859_1);
    }

    static byte[] writtenByDuckDb(String query, String options) {
        try (Connection duck = DuckDb.connect();
                Statement statement = duck.createStatement()) {
            Path file = Files.createTempFile("seed", ".parquet");
            try {
                statement.execute("COPY (" + query + ") TO '" + file + "' (FORMAT parquet, " + options + ")");
                return Files.readAllBytes(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    static ObjectStore storeOf(Map<String, byte[]> objects) {
        ObjectStore store = Stores.memory();
        objects.forEach((key, content) -> store.putIfAbsent(key, content, new Meter()));
        return store;
    }

    static Lake open(ObjectStore store) {
        return TickLake.open(store, LakeOptions.defaults().threads(1).memoryBytes(16 << 20));
    }

    /** The rows of a scan, of a filter that consults every kind of statistics, and of a replay. */
    static List<List<List<Object>>> rowsOf(Scan scan) {
        Scan some = scan.where(
                "symbol = 'BAGO' AND price > 101 AND size < 9 OR ts < '2025-03-11T14:00:03Z' OR venue IS NULL");
        return List.of(
                Rows.scanned(scan.limit(MAX_ROWS)),
                Rows.scanned(some.limit(MAX_ROWS)),
                Rows.replayed(scan.limit(MAX_ROWS)));
    }

    private static void appendDay(Table table, int day) {
        table.append(rows -> {
            for (int i = 0; i < 12; i++) {
                rows.tick(START.plusSeconds(day * 86_400L + i), i % 3 == 0 ? "BAGO" : "CELE")
                        .set("price", 100 + i / 4.0)
                        .set("size", i)
                        .set("venue", i % 5 == 0 ? null : "X")
                        .set("fee", BigDecimal.valueOf(i, 2));
            }
        });
    }
}
