package io.ticklake.it.cloud;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Export;
import io.ticklake.importer.Importer;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import io.ticklake.store.Upload;
import io.ticklake.testservers.JavaProcess.Result;
import io.ticklake.testservers.TestBucket;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Files, folders, globs and tables in a bucket, as inputs of an import. */
class BucketInputsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @EnumSource(names = {"S3PROXY", "GCS"})
    void theCommandLineLoadsEachOnce(Server server) throws Exception {
        try (TestBucket bucket = server.start()) {
            String location = bucket.newLocation();
            try (ObjectStore store = Stores.open(location, bucket.directEndpoint());
                    Lake lake = TickLake.open(store)) {
                put(store, "in/x.2.csv", csv(0, 1));
                put(store, "in/x.10.csv.gz", gzip(csv(1, 2)));
                put(store, "in/x.11.zip", zip(csv(2, 3)));
                put(store, "in/README.md", csv(9, 10));
                put(store, "more/a.txt", csv(3, 4));
                put(store, "more/b.csv", csv(9, 10));
                lake.createTable("parquet", TableSpec.trades()).append(Trades.sized(4, 5));
                Export.of(lake.scan("parquet").select("ts", "symbol", "size")).to(folder.resolve("x.parquet"));
                put(store, "one.parquet", Files.readAllBytes(folder.resolve("x.parquet")));
                lake.createTable("source", TableSpec.trades()).append(Trades.sized(5, 8));
            }
            Path table = folder.resolve("lake/ticks");
            Script script = new Script(folder);
            Object[] load = {
                "import",
                table,
                location + "/source",
                location + "/in/",
                location + "/more/*.txt",
                location + "/one.parquet"
            };
            int first = script.add(load);
            int second = script.add(load);
            int inside = script.add("import", table, location + "/source/date=2025-03-10");
            int itself = script.add("import", location + "/source", location + "/source/");
            int secret = script.add("import", table, location + "/in/x.2.csv?secret_key=hunter2");

            List<Result> results =
                    script.run(TestBucket.environment(bucket.proxy().endpoint()));

            assertThat(results.get(first).err()).contains("Imported 8 rows from 6 files");
            assertThat(results.get(second).err()).contains("Imported 0 rows", "6 files already loaded");
            assertThat(results.get(inside).err()).contains("import " + location + "/source itself");
            assertThat(results.get(itself).err()).contains("into itself");
            assertThat(results.get(secret).err())
                    .contains("credentials come from")
                    .doesNotContain("hunter2");
            try (Lake lake = TickLake.open(table.getParent())) {
                assertThat(Trades.sizesOf(lake.scan("ticks"))).isEqualTo(Trades.sizesBelow(8));
            }
        }
    }

    @Test
    void aFileIsFetchedOnceInRangesAndNotAtAllByARerun() throws IOException {
        byte[] large = csv(0, 300_000);
        try (TestBucket bucket = TestBucket.onS3Proxy();
                ObjectStore store =
                        Stores.open(bucket.newLocation(), bucket.proxy().endpoint());
                Lake lake = TickLake.open(folder)) {
            lake.createTable("ticks", TableSpec.trades());
            put(store, "a.csv", large);
            Importer importer = Importer.into(lake, "ticks").from(store);
            bucket.proxy().reset();

            assertThat(importer.load("a.csv").rows()).isEqualTo(300_000);
            assertThat(bucket.proxy().totals().bytesRead()).isBetween((long) large.length, large.length + 100_000L);
            assertThat(bucket.proxy().totals().gets()).isBetween(3L, 15L);

            bucket.proxy().reset();
            assertThat(importer.load("a.csv").rows()).isZero();
            assertThat(bucket.proxy().totals().gets()).isZero();

            put(store, "a.csv", csv(1, 2));
            assertThatThrownBy(() -> importer.load("a.csv")).hasMessageContaining("has changed");
        }
    }

    private static byte[] csv(int from, int to) {
        return IntStream.range(from, to)
                .mapToObj(size -> "2025-03-10T13:30:00Z,BAGO,1.5," + size + "\n")
                .collect(Collectors.joining("", "ts,symbol,price,size\n", ""))
                .getBytes(UTF_8);
    }

    private static byte[] gzip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static byte[] zip(byte[] content) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream out = new ZipOutputStream(bytes)) {
            out.putNextEntry(new ZipEntry("a.csv"));
            out.write(content);
        }
        return bytes.toByteArray();
    }

    private static void put(ObjectStore store, String key, byte[] content) {
        try (Upload upload = store.upload(key, new Meter())) {
            upload.write(content, 0, content.length);
            upload.finish();
        }
    }
}
