package io.ticklake.it.bytes;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.Tuning;
import io.ticklake.engine.TickLake;
import io.ticklake.importer.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * What the quarter workload takes to store and to query, in data bytes on local disk. Sessions are alike, so two stand for
 * the sixty. Queries read time, symbol and price, and each figure is a median over symbols or windows.
 */
class ByteTargetsTest {
    private static final Workload QUARTER = Workload.quarter().sessions(2);
    private static final double ALL_DAYS = 60.0 / QUARTER.sessions();
    private static final LocalDate DAY = QUARTER.dates().get(0);
    private static final Instant OPEN = Instant.parse("2025-01-02T14:30:00Z");
    private static final List<String> SYMBOLS =
            IntStream.range(0, 41).mapToObj(i -> QUARTER.symbols().get(i * 4)).toList();
    private static final List<Instant> STARTS =
            IntStream.range(0, 39).mapToObj(i -> OPEN.plusSeconds(i * 600L)).toList();

    private final SoftAssertions targets = new SoftAssertions();
    private Lake lake;

    @BeforeEach
    void open(@TempDir Path folder) {
        lake = TickLake.open(folder);
    }

    @AfterEach
    void close() {
        lake.close();
        targets.assertAll();
    }

    @ParameterizedTest
    @CsvSource({"SPEED, 7.7, 300000, 18000000, 2200000", "SIZE, 7.0, 50000, 3000000, 1900000"})
    void theDefaultLayout(Tuning tuning, double perTick, double symbolDay, double symbolHistory, double fiveMinutes) {
        Table table = write(QUARTER, QUARTER.spec().fileOptions(FileOptions.DEFAULTS.tuning(tuning)));
        atMost("bytes per tick", bytesPerTick(table), perTick);
        atMost("one symbol, one day", symbolDay(table), symbolDay);
        atMost(
                "one symbol, all days",
                ALL_DAYS * median(SYMBOLS, symbol -> bytes(table.scan().symbols(symbol))),
                symbolHistory);
        atMost("five minutes", fiveMinutes(table), fiveMinutes);
        atMost("price > 1000", bytes(table.scan().where("price > 1000")), 0);
    }

    @Test
    void decimalPrices() {
        List<Column> columns = new ArrayList<>(QUARTER.spec().schema().columns());
        columns.set(2, Column.required("price", ColumnType.decimal(18, 2)));
        atMost(
                "bytes per tick, decimal",
                bytesPerTick(write(QUARTER.sessions(1), QUARTER.spec().schema(new Schema(columns)))),
                6.0);
    }

    @Test
    void smallSlicesServeBothKindsOfQuery() {
        Table table = write(
                QUARTER.sessions(1),
                QUARTER.spec()
                        .fileOptions(FileOptions.DEFAULTS
                                .tuning(Tuning.SIZE)
                                .sliceRows(65_536)
                                .pageRows(2048)));
        atMost("five minutes, small slices", fiveMinutes(table), 400_000);
        atMost("one symbol, one day, small slices", symbolDay(table), 100_000);
    }

    @ParameterizedTest
    @CsvSource({"BY_SYMBOL, 1, 6", "BY_TIME, 6, 1"})
    void oneOrderServesOnlyOneKind(Layout layout, double forASymbol, double forFiveMinutes) {
        Scan scan = write(
                        QUARTER.sessions(1),
                        QUARTER.spec()
                                .fileOptions(FileOptions.DEFAULTS.layout(layout).sliceRows(65_536)))
                .scan();
        assertThat(scan.explain().rowGroups().total()).isEqualTo(6);
        assertThat(median(
                        SYMBOLS,
                        symbol -> scan.symbols(symbol).explain().rowGroups().kept()))
                .isEqualTo(forASymbol);
        assertThat(median(
                        STARTS,
                        start -> scan.between(start, start.plusSeconds(300))
                                .explain()
                                .rowGroups()
                                .kept()))
                .isEqualTo(forFiveMinutes);
    }

    private Table write(Workload workload, TableSpec spec) {
        Table table = lake.createTable("trades", spec);
        workload.appendTo(table);
        return table;
    }

    private void atMost(String what, double measured, double target) {

        System.out.println(what + ": " + measured);
        targets.assertThat(measured).as(what).isLessThanOrEqualTo(target);
    }

    /** With footers and indexes. */
    private static double bytesPerTick(Table table) {
        return (double) table.snapshot().files().stream()
                        .mapToLong(Snapshot.DataFile::bytes)
                        .sum()
                / table.scan().count();
    }

    private static double symbolDay(Table table) {
        return median(SYMBOLS, symbol -> bytes(table.scan().symbols(symbol).between(DAY, DAY.plusDays(1))));
    }

    private static double fiveMinutes(Table table) {
        return median(STARTS, start -> bytes(table.scan().between(start, start.plusSeconds(300))));
    }

    private static double bytes(Scan scan) {
        Meter meter = new Meter();
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader =
                        scan.select("ts", "symbol", "price").meteredBy(meter).toArrow(allocator)) {
            long rows = 0;
            while (reader.loadNextBatch()) {
                rows += reader.getVectorSchemaRoot().getRowCount();
            }
            assertThat(rows > 0)
                    .as("rows come with bytes, and only then")
                    .isEqualTo(meter.usage().dataBytesRead() > 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return meter.usage().dataBytesRead();
    }

    private static <T> double median(List<T> cases, ToDoubleFunction<T> measure) {
        return cases.stream().mapToDouble(measure).sorted().toArray()[cases.size() / 2];
    }
}
