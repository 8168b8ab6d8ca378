package io.ticklake.it.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.ScanPiece;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.NotFoundException;
import io.ticklake.importer.Export;
import io.ticklake.it.Rows;
import io.ticklake.store.ObjectInfo;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.Upload;
import io.ticklake.testservers.TestBucket;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Another engine's table or file is made anew, with the same names and sizes and another price. Nothing that outlives a
 * call may then give the old price for the new one, or the new for the old.
 */
class RemadeTableTest {
    private static final String PLAIN_NAME = "part-0.parquet";
    private static final String UUID_NAME = "part-00000-5c3e7f0a-9d41-4b6e-8a27-1f0b2c3d4e5f-c000.parquet";

    private static byte[] at101;
    private static byte[] at102;

    @TempDir
    Path folder;

    @TempDir
    Path cache;

    @BeforeAll
    static void writeFiles(@TempDir Path scratch) throws IOException {
        at101 = fileWith(101, scratch);
        at102 = fileWith(102, scratch);
        assertThat(at102).hasSameSizeAs(at101);
    }

    /** A script that writes its own log may repeat even the table's id, or a name that looks unique. */
    @ParameterizedTest
    @CsvSource({PLAIN_NAME + ",second", PLAIN_NAME + ",first", UUID_NAME + ",second"})
    void neitherCacheGivesTheOldPrice(String fileName, String newId) {
        ObjectStore store = Stores.local(folder);
        Supplier<ObjectStore> cached = () -> Stores.withLatency(Stores.cached(store, cache, 1 << 20), Duration.ZERO);
        try (Lake open = TickLake.open(store)) {
            makeTable(store, "first", fileName, at101);
            assertThat(prices(open.scan("vendor"))).containsExactly(101.0);
            assertPaidOnce(cached, 101);

            makeTable(store, newId, fileName, at102);

            assertPaidOnce(cached, 102);
            assertThat(prices(open.scan("vendor"))).containsExactly(102.0);
        }
    }

    @ParameterizedTest
    @EnumSource
    void inABucketTheCacheAndAnOpenScanTellTheTablesApart(Server server) {
        try (TestBucket bucket = server.start();
                ObjectStore store = Stores.open(bucket.newLocation(), bucket.directEndpoint())) {
            assertOpenScanIsRefused(store);
            assertPaidOnce(() -> Stores.cached(store, cache, 1 << 20), 102);
            assertThat(hitsOfTwoReplays(store, 102)).isEqualTo(1);

            makeTable(store, "second", PLAIN_NAME, at101);

            assertPaidOnce(() -> Stores.cached(store, cache, 1 << 20), 101);
            assertThat(hitsOfTwoReplays(store, 101)).isEqualTo(1);
        }
    }

    /** On a disk, a plain name could be taken by a file of the same size and time, so it is not cached at all. */
    @ParameterizedTest
    @CsvSource({PLAIN_NAME + ",first,0", UUID_NAME + ",second,1"})
    void theReplayCacheDoesNotGiveTheOldPrice(String fileName, String newId, long hits) {
        ObjectStore store = Stores.local(folder);
        makeTable(store, "first", fileName, at101);
        assertThat(hitsOfTwoReplays(store, 101)).isEqualTo(hits);

        makeTable(store, newId, fileName, at102);

        assertThat(hitsOfTwoReplays(store, 102)).isEqualTo(hits);
    }

    @Test
    void anOpenScanNeverReadsTheNewTablesFile() {
        assertOpenScanIsRefused(Stores.local(folder));
        assertOpenScanIsRefused(Stores.memory());
    }

    @Test
    void anOpenScanOfAFolderNeverMixesOldFilesWithNew() {
        ObjectStore store = Stores.local(folder);
        List<String> keys = List.of("loose/a.parquet", "loose/b.parquet", "loose/c.parquet");
        keys.forEach(key -> write(store, key, at101));
        try (Lake lake = TickLake.open(store)) {
            Scan before = lake.scan("loose");
            // Opening has cached each file that it could read, and these are small enough to be held whole.
            write(store, "loose/b.parquet", new byte[100]);
            Scan lackingOne = lake.scan("loose");
            keys.forEach(key -> write(store, key, at102));

            assertThat(prices(before)).containsExactly(101.0, 101.0, 101.0);
            assertReplaced(lackingOne, store.locate("loose/b.parquet"));
            assertThat(prices(lake.scan("loose"))).containsExactly(102.0, 102.0, 102.0);
        }
    }

    @Test
    void aPieceRunsOnACopyOfItsTableAndNotOnANewOne() {
        try (Lake lake = TickLake.open(folder);
                ObjectStore elsewhere = Stores.memory();
                Lake copy = TickLake.open(elsewhere)) {
            makeTable(Stores.local(folder), "first", PLAIN_NAME, at101);
            makeTable(elsewhere, "first", PLAIN_NAME, at101);
            ScanPiece piece = lake.scan("vendor").splitBySymbols(1).get(0);
            makeTable(Stores.local(folder), "second", PLAIN_NAME, at102);

            assertThatThrownBy(() -> piece.scan(lake)).hasMessageContaining("made anew");
            assertThat(prices(piece.scan(copy))).containsExactly(101.0);
        }
    }

    private static void assertOpenScanIsRefused(ObjectStore store) {
        try (Lake lake = TickLake.open(store)) {
            makeTable(store, "first", PLAIN_NAME, at101);
            Scan before = lake.scan("vendor");
            makeTable(store, "second", PLAIN_NAME, at102);

            assertReplaced(before, store.locate("vendor/" + PLAIN_NAME));
            assertThatThrownBy(before::explain).isInstanceOf(NotFoundException.class);
        }
    }

    private static void assertReplaced(Scan scan, String location) {
        assertThatThrownBy(() -> prices(scan))
                .isInstanceOf(NotFoundException.class)
                .hasMessageContainingAll(location, "replaced");
    }

    /** Each run has a lake of its own, so only the cache's folder remembers. */
    private static void assertPaidOnce(Supplier<ObjectStore> cached, double price) {
        for (boolean first : List.of(true, false)) {
            try (Lake lake = TickLake.open(cached.get())) {
                assertThat(prices(lake.scan("vendor"))).containsExactly(price);
                assertThat(lake.usage().dataBytesRead() > 0).isEqualTo(first);
            }
        }
    }

    private long hitsOfTwoReplays(ObjectStore store, double price) {
        try (Lake lake = TickLake.open(store, LakeOptions.defaults().replayCache(cache, 1 << 20))) {
            for (int run = 0; run < 2; run++) {
                assertThat(prices(lake.scan("vendor").inTimeOrder())).containsExactly(price);
            }
            return lake.usage().replayCacheHits();
        }
    }

    private static List<Object> prices(Scan scan) {
        return Rows.scanned(scan.select("price")).stream()
                .map(row -> row.get(0))
                .toList();
    }

    private static void makeTable(ObjectStore store, String id, String fileName, byte[] file) {
        String schema = """
                {"type":"struct","fields":[{"name":"symbol","type":"string","nullable":true,"metadata":{}},\
                {"name":"ts","type":"timestamp","nullable":true,"metadata":{}},\
                {"name":"price","type":"double","nullable":true,"metadata":{}}]}""";
        String commit = """
                {"protocol":{"minReaderVersion":1,"minWriterVersion":2}}
                {"metaData":{"id":"%s","format":{"provider":"parquet","options":{}},"schemaString":"%s",\
                "partitionColumns":[],"configuration":{}}}
                {"add":{"path":"%s","partitionValues":{},"size":%s,"modificationTime":1,"dataChange":true}}
                """.formatted(id, schema.replace("\"", "\\\""), fileName, file.length);
        write(store, "vendor/" + fileName, file);
        String first = "vendor/_delta_log/00000000000000000000.json";
        store.delete(List.of(first), new Meter());
        write(store, first, commit.getBytes(UTF_8));
    }

    /** A disk's clock ticks only every few milliseconds, and a file must be seen to be newer than the one it replaces. */
    private static void write(ObjectStore store, String key, byte[] content) {
        Meter meter = new Meter();
        List<ObjectInfo> before = store.list(key, "", meter).toList();
        do {
            try (Upload upload = store.upload(key, meter)) {
                upload.write(content, 0, content.length);
                upload.finish();
            }
        } while (store.list(key, "", meter).toList().equals(before));
    }

    private static byte[] fileWith(double price, Path scratch) throws IOException {
        try (Lake lake = TickLake.open(Stores.memory())) {
            lake.createTable("trades", TableSpec.trades())
                    .append(rows -> rows.tick(Instant.parse("2025-03-14T13:30:00Z"), "BAGO")
                            .set("price", price)
                            .set("size", 1));
            Path file = scratch.resolve(price + ".parquet");
            Export.of(lake.scan("trades").select("ts", "symbol", "price")).to(file);
            return Files.readAllBytes(file);
        }
    }
}
