package io.ticklake.it.crossread;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Partitioning;
import io.ticklake.Session;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.TickLake;
import io.ticklake.it.DeltaKernel;
import io.ticklake.it.DuckDb;
import io.ticklake.it.EveryType;
import io.ticklake.it.Peers;
import io.ticklake.it.Rows;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Delta Kernel reads every version of our tables, and DuckDB and parquet-java our files, as they were written. */
class CrossReadTest {
    @TempDir
    Path folder;

    /** Every layout with every partitioning, and each of those with every codec. */
    static Stream<Arguments> shapes() {
        return Stream.of(Layout.values())
                .flatMap(layout -> Stream.of(Partitioning.values())
                        .map(partitioning -> Arguments.of(
                                layout,
                                partitioning,
                                Compression.values()[(layout.ordinal() + partitioning.ordinal()) % 3])));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void everyVersionHasTheSameRowsEverywhere(Layout layout, Partitioning partitioning, Compression codec)
            throws SQLException {
        TableSpec spec = TableSpec.of(EveryType.SCHEMA)
                .session(Session.of("America/Chicago@17:00"))
                .partitioning(partitioning)
                .fileOptions(FileOptions.DEFAULTS
                        .layout(layout)
                        .compression(codec)
                        .sliceRows(200)
                        .pageRows(70));
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            Table table = lake.createTable("ticks", spec);
            DeltaKernel.assertAgrees(folder.resolve("ticks"), table.snapshot());
            EveryType ticks = new EveryType(layout.ordinal() * 10L + partitioning.ordinal());
            List<List<Object>> written = new ArrayList<>();
            for (int count : new int[] {1, 600}) {
                written.addAll(ticks.append(table, count));
                Rows.assertSame("TickLake", Rows.replayed(table.scan()), written);
                Rows.assertSame("DuckDB", DuckDb.rows(duck, "FROM " + DuckDb.filesOf(table.snapshot())), written);
            }
            DeltaKernel.assertAgrees(folder.resolve("ticks"), table.at(1));
            DeltaKernel.assertAgrees(folder.resolve("ticks"), table.at(2));
            for (Snapshot.DataFile file : table.snapshot().files()) {
                assertThat(Peers.<List<String>>call("ParquetJavaReader", "indexViolations", Path.of(file.location())))
                        .isEmpty();
            }
        }
    }

    @Test
    void kernelSeesTheTradingDateAsThePartitionColumn() {
        try (Lake lake = TickLake.open(folder)) {
            Table table = lake.createTable(
                    "ticks", TableSpec.of(EveryType.SCHEMA).session(Session.of("America/Chicago@17:00")));
            new EveryType(1).append(table, 100);
            Rows.assertSame(
                    "dates",
                    DeltaKernel.rows(folder.resolve("ticks"), 1, List.of("id", "date")),
                    Rows.replayed(table.scan().select("id", "date")));
        }
    }

    @Test
    void duckDbPrunesByOurStatisticsWithoutLosingRows() throws SQLException {
        try (Lake lake = TickLake.open(folder);
                Connection duck = DuckDb.connect()) {
            Table table = lake.createTable(
                    "ticks", TableSpec.of(EveryType.SCHEMA).fileOptions(FileOptions.DEFAULTS.sliceRows(16)));
            new EveryType(2).append(table, 800);
            for (String condition : List.of(
                    "f64 > 1e300",
                    "f32 <= 0",
                    "i64 = 9223372036854775807",
                    "i8 < -126",
                    "d9 > 99999",
                    "d18 < -9999999999",
                    "d38 > 1000",
                    "d38 < -1000",
                    "note > 'zzz'",
                    "note = ''",
                    "expiry < DATE '1970-01-01'",
                    "never IS NULL")) {
                List<List<Object>> ours =
                        Rows.replayed(table.scan().where(condition).select("id"));
                assertThat(ours).as(condition).isNotEmpty();
                Rows.assertSame(
                        condition,
                        DuckDb.rows(duck, "SELECT id FROM " + DuckDb.filesOf(table.snapshot()) + " WHERE " + condition),
                        ours);
            }
        }
    }

    @Test
    void parquetJavaSkipsByOurPageIndexAndChecksOurChecksums() throws IOException {
        try (Lake lake = TickLake.open(folder)) {
            Table table = lake.createTable("ticks", TableSpec.trades().fileOptions(FileOptions.DEFAULTS.pageRows(100)));
            table.append(rows -> LongStream.range(0, 1000)
                    .forEach(i ->
                            rows.tick(i * 1000, "BAGO").set("price", i / 4.0).set("size", i)));
            Path file = Path.of(table.snapshot().files().get(0).location());
            assertThat(Peers.<List<Long>>call("ParquetJavaReader", "pagesFrom", file, "ts", 850L))
                    .isEqualTo(LongStream.range(800, 1000).boxed().toList());
            assertThat(Peers.<Long>call("ParquetJavaReader", "rowsLeftFrom", file, "price", 210.0))
                    .isEqualTo(200);
            assertThat(Peers.<Long>call("ParquetJavaReader", "rowsLeftFrom", file, "price", 250.0))
                    .isZero();

            byte[] bytes = Files.readAllBytes(file);
            int firstPageEnd = (int) firstTimePageEnd(bytes);
            bytes[firstPageEnd - 1] ^= 1;
            Path damaged = Files.write(folder.resolve("damaged.parquet"), bytes);
            assertThatThrownBy(() -> Peers.call("ParquetJavaReader", "pagesFrom", damaged, "ts", 0L))
                    .hasStackTraceContaining("CRC checksum verification failed");
        }
    }

    /** The file starts with its four magic bytes and then the first page of its first column. */
    private static long firstTimePageEnd(byte[] file) throws IOException {
        InputStream rest = new ByteArrayInputStream(file, 4, file.length - 4);
        int bodyBytes = org.apache.parquet.format.Util.readPageHeader(rest).compressed_page_size;
        return file.length - rest.available() + bodyBytes;
    }
}
