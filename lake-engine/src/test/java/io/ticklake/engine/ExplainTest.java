package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Explanation;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.TableSpec;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code explain} says exactly what the scan that follows it does, and reads no data itself. */
class ExplainTest {
    private static final Instant OPEN = Instant.parse("2025-03-10T13:30:00Z");
    private static final ObjectStore STORE = Stores.memory();

    @BeforeAll
    static void writeOneLargeDayAndTwoSmall() {
        try (Lake lake = TickLake.open(STORE)) {
            Random random = new Random(5);
            lake.createTable("t", TableSpec.trades().fileOptions(FileOptions.DEFAULTS.sliceRows(40_000)))
                    .append(rows -> {
                        for (int i = 0; i < 130_000; i++) {
                            long day = i < 120_000 ? 0 : 1 + i % 2;
                            long micros = (OPEN.getEpochSecond() + day * 86_400) * 1_000_000
                                    + random.nextLong(23_400_000_000L);
                            rows.tick(micros * 1000, "S" + random.nextInt(20))
                                    .set("price", random.nextDouble())
                                    .set("size", 1);
                        }
                    });
        }
    }

    @ParameterizedTest
    @CsvSource({"false, false", "false, true", "true, false", "true, true"})
    void predictsEveryRequestAndByteColdAndWarm(boolean bucket, boolean ordered) throws IOException {
        for (String filter : List.of(
                "symbol = 'S7'",
                "ts < '2025-03-10T13:35'",
                "symbol IN ('S1', 'S9') AND date = '2025-03-11'",
                "price > 2")) {
            try (Lake lake = TickLake.open(bucket ? Stores.withLatency(STORE, Duration.ZERO) : STORE);
                    BufferAllocator allocator = new RootAllocator()) {
                Scan plain = lake.table("t").scan().where(filter).select("ts", "price");
                Scan scan = ordered ? plain.inTimeOrder() : plain;
                for (String cache : List.of("cold", "warm")) {
                    Meter explaining = new Meter();
                    Explanation explanation = scan.meteredBy(explaining).explain();
                    Meter scanning = new Meter();
                    long rows = 0;
                    try (ArrowReader reader = scan.meteredBy(scanning).toArrow(allocator)) {
                        while (reader.loadNextBatch()) {
                            rows += reader.getVectorSchemaRoot().getRowCount();
                        }
                    }
                    assertThat(explaining.usage().dataBytesRead()).isZero();
                    assertThat(explanation.exact()).isTrue();
                    assertThat(explanation.usage()).as(filter + ", " + cache).isEqualTo(scanning.usage());
                    assertThat(explanation.candidateRows()).isGreaterThanOrEqualTo(rows);
                }
            }
        }
    }

    @Test
    void countsWhatEachStageKeeps() {
        try (Lake lake = TickLake.open(STORE)) {
            Scan scan = lake.table("t")
                    .scan()
                    .until(OPEN.plusSeconds(300))
                    .symbols("S0")
                    .select("price");
            Explanation explanation = scan.explain();

            assertThat(explanation.files()).isEqualTo(new Explanation.Stage(1, 3));
            assertThat(explanation.rowGroups()).isEqualTo(new Explanation.Stage(1, 3));
            assertThat(explanation.pages().total()).isEqualTo(3 * 10);
            assertThat(explanation.pages().kept()).isIn(3L, 6L);
            assertThat(scan.limit(1).explain().exact()).isFalse();
        }
    }

    @Test
    void aCountThatStatisticsSettleReadsNoData() {
        try (Lake lake = TickLake.open(STORE)) {
            Meter meter = new Meter();
            Scan scan = lake.table("t").scan().meteredBy(meter);

            assertThat(scan.where("date >= '2025-03-11'").count()).isEqualTo(10_000);
            assertThat(meter.usage().gets()).isZero();
            assertThat(scan.where("price < 2").count()).isEqualTo(130_000);
            assertThat(meter.usage().dataBytesRead()).isZero();
        }
    }
}
