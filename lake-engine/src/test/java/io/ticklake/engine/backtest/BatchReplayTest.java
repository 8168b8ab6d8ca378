package io.ticklake.engine.backtest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.AsOf;
import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.Schema;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickBatchCursor;
import io.ticklake.engine.Replay;
import io.ticklake.engine.TickLake;
import io.ticklake.error.InvalidInputException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The cursor by batches gives the ticks that were written, in the order of a naive sort. */
class BatchReplayTest {
    private static final long START_MICROS = 1_741_012_200_000_000L;

    private final List<Tick> written = new ArrayList<>();
    private Lake lake;

    /** A value that is null was not written, or its source lacks the column. */
    private record Tick(int source, long nanos, String symbol, Double price, Long size, String venue) {}

    @BeforeEach
    void open(@TempDir Path folder) {
        lake = TickLake.open(folder);
    }

    @AfterEach
    void close() {
        lake.close();
    }

    @ParameterizedTest
    @CsvSource({"1, 5000, 100000", "1, 5000, 300", "1, 1024, 1024", "2, 4000, 1500", "3, 3000, 200", "3, 1, 1"})
    void givesWhatWasWritten(int sources, int rows, int sliceRows) {
        Random random = new Random(rows + sliceRows);
        List<Scan> scans = IntStream.range(0, sources)
                .mapToObj(source -> write(source, rows, sliceRows, random))
                .toList();
        written.sort(Comparator.comparingLong(Tick::nanos)
                .thenComparingInt(Tick::source)
                .thenComparing(Tick::symbol));

        try (TickBatchCursor batch =
                sources == 1 ? scans.get(0).replayBatches() : Replay.of(scans).openBatches()) {
            assertThat(readAll(batch)).isEqualTo(written);
            assertThat(IntStream.range(0, batch.symbolCount()).mapToObj(batch::symbol))
                    .containsExactlyElementsOf(
                            written.stream().map(Tick::symbol).distinct().toList());
            assertThat(batch.next()).isFalse();
        }
    }

    @Test
    void aColumnCanBeAskedForInTheMiddle() {
        Scan scan = write(0, 3000, 500, new Random(1));
        try (TickBatchCursor batch = scan.replayBatches()) {
            assertThat(batch.next() && batch.next()).isTrue();
            assertThat(batch.longColumn("ts").values()).startsWith(batch.timesNanos()[0], batch.timesNanos()[1]);
        }
    }

    @Test
    void thereIsNoBatchBeforeTheFirstAfterTheLastOrOnceClosed() {
        Scan scan = write(0, 3000, 3000, new Random(1));
        TickBatchCursor batch = scan.replayBatches();
        TickBatchCursor.DoubleColumn price = batch.doubleColumn("price");
        assertThatThrownBy(price::values).isInstanceOf(IllegalStateException.class);
        assertThat(batch.next()).isTrue();
        assertThatThrownBy(() -> price.isNull(batch.size())).isInstanceOf(IndexOutOfBoundsException.class);
        batch.close();
        assertThatThrownBy(batch::timesNanos).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(batch::next).isInstanceOf(IllegalStateException.class);

        try (TickBatchCursor empty = scan.where("price < 0").replayBatches()) {
            assertThat(empty.next()).isFalse();
            assertThatThrownBy(empty::size).isInstanceOf(IllegalStateException.class);
        }
    }

    @Test
    void refusesWrongColumnsAndTheFuture() {
        Scan scan = write(0, 10, 10, new Random(1));
        try (TickBatchCursor batch = scan.replayBatches()) {
            assertThatThrownBy(() -> batch.longColumn("price"))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("longColumn cannot read");
            assertThatThrownBy(() -> batch.doubleColumn("bid")).hasMessageContaining("Unknown column 'bid'");
        }
        assertThatThrownBy(scan.asOf(scan, AsOf.inclusive().offset(Duration.ofSeconds(5)))::replayBatches)
                .hasMessageContaining("allowLookAhead");
    }

    /** The second source has decimal prices and long sizes, and the third has only a size. */
    private Scan write(int source, int rows, int sliceRows, Random random) {
        List<Column> columns = new ArrayList<>(List.of(
                Column.required("ts", ColumnType.TIMESTAMP_US),
                Column.required("symbol", ColumnType.STRING),
                Column.optional("size", source == 1 ? ColumnType.INT64 : ColumnType.INT32)));
        if (source < 2) {
            columns.add(Column.optional("price", source == 1 ? ColumnType.decimal(18, 2) : ColumnType.DOUBLE));
            columns.add(Column.optional("venue", ColumnType.STRING));
        }
        Table table = lake.createTable(
                "t" + source, TableSpec.of(new Schema(columns)).fileOptions(FileOptions.DEFAULTS.sliceRows(sliceRows)));
        table.append(appender -> {
            for (int row = 0; row < rows; row++) {
                long micros = START_MICROS + random.nextInt(rows);
                // Later ticks draw on more symbols, so new ones appear in every batch.
                String symbol = "S" + random.nextInt(1 + (int) (micros - START_MICROS) / 20);
                BigDecimal price = source == 2 || random.nextInt(9) == 0 ? null : BigDecimal.valueOf(row, 2);
                Long size = random.nextInt(9) == 0 ? null : Long.valueOf(row);
                String venue = source == 2 || random.nextInt(9) == 0 ? null : "V" + row % 5;
                appender.tick(Instant.EPOCH.plusNanos(micros * 1000), symbol);
                if (price != null && source == 0) {
                    appender.set("price", price.doubleValue());
                } else if (price != null) {
                    appender.set("price", price);
                }
                if (size != null) {
                    appender.set("size", size.longValue());
                }
                if (venue != null) {
                    appender.set("venue", venue);
                }
                written.add(new Tick(
                        source, micros * 1000, symbol, price == null ? null : price.doubleValue(), size, venue));
            }
        });
        return table.scan();
    }

    private static List<Tick> readAll(TickBatchCursor batch) {
        TickBatchCursor.DoubleColumn price = batch.doubleColumn("price");
        TickBatchCursor.LongColumn size = batch.longColumn("size");
        TickBatchCursor.StringColumn venue = batch.stringColumn("venue");
        List<Tick> ticks = new ArrayList<>();
        while (batch.next()) {
            for (int i = 0; i < batch.size(); i++) {
                assertThat(Double.isNaN(price.values()[i])).isEqualTo(price.isNull(i));
                assertThat(size.isNull(i) && size.values()[i] != 0).isFalse();
                ticks.add(new Tick(
                        batch.sources()[i],
                        batch.timesNanos()[i],
                        batch.symbol(batch.symbolIds()[i]),
                        price.isNull(i) ? null : price.values()[i],
                        size.isNull(i) ? null : size.values()[i],
                        venue.get(i)));
            }
        }
        return ticks;
    }
}
