package io.ticklake.it.cloud;

import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.it.Rows;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Trades that are told apart by their sizes. */
final class Trades {
    private static final long OPEN_NANOS = Instant.parse("2025-03-10T13:30:00Z").getEpochSecond() * 1_000_000_000L;

    private Trades() {}

    /** One trade for each size from {@code from} up to {@code to}, in that order of time. */
    static Consumer<RowAppender> sized(int from, int to) {
        return rows -> IntStream.range(from, to)
                .forEach(size -> rows.tick(OPEN_NANOS + size * 1000L, "S" + size % 7)
                        .set("price", size / 4.0)
                        .set("size", size));
    }

    /** The sizes of a scan's trades, in replay order. */
    static List<Object> sizesOf(Scan scan) {
        return Rows.replayed(scan.select("size")).stream()
                .map(row -> row.get(0))
                .toList();
    }

    /** The sizes from 0 up to {@code end}, each once. */
    static List<Long> sizesBelow(int end) {
        return LongStream.range(0, end).boxed().toList();
    }
}
