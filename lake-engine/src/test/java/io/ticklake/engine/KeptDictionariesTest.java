package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Explanation;
import io.ticklake.Lake;
import io.ticklake.Meter;
import io.ticklake.Scan;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.Stores;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A read of one symbol keeps its slice's dictionary for the next. */
class KeptDictionariesTest {
    private static final int SYMBOLS = 50;
    private static final int TICKS = 2000;

    @ParameterizedTest
    @CsvSource({"64, true", "4, false"})
    void theNextSymbolReadsOnlyItsPagesIfTheCacheHasRoom(int mebibytes, boolean kept) {
        ObjectStore store = Stores.memory();
        try (Lake lake = TickLake.open(store, LakeOptions.defaults())) {
            lake.createTable("t", TableSpec.trades())
                    .append(rows -> IntStream.range(0, SYMBOLS * TICKS)
                            .forEach(i -> rows.tick(Instant.ofEpochMilli(i % TICKS), "S" + i / TICKS)
                                    .set("price", priceOf(i))
                                    .set("size", 1)));
        }
        try (Lake lake = TickLake.open(store, LakeOptions.defaults().memoryBytes(mebibytes << 20))) {
            long first = bytesToRead(lake, 10);
            long second = bytesToRead(lake, 30);

            assertThat(second < first / 4)
                    .as("%d bytes, then %d", first, second)
                    .isEqualTo(kept);
        }
    }

    /** Checks the prices, and that {@code explain} foresees the bytes. */
    private static long bytesToRead(Lake lake, int symbol) {
        Meter meter = new Meter();
        Scan scan = lake.table("t").scan().symbols("S" + symbol).select("price").inTimeOrder();
        Explanation plan = scan.explain();
        List<Double> prices = new ArrayList<>();
        try (TickCursor ticks = scan.meteredBy(meter).replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            while (ticks.next()) {
                prices.add(price.get());
            }
        }
        assertThat(prices)
                .isEqualTo(IntStream.range(symbol * TICKS, (symbol + 1) * TICKS)
                        .mapToObj(KeptDictionariesTest::priceOf)
                        .toList());
        if (plan.exact()) {
            assertThat(plan.usage().dataBytesRead()).isEqualTo(meter.usage().dataBytesRead());
        }
        return meter.usage().dataBytesRead();
    }

    /** 20,000 prices in cents, which make a dictionary of 160 kB. */
    private static double priceOf(int tick) {
        return (10_000 + new SplittableRandom(tick).nextInt(20_000)) / 100.0;
    }
}
