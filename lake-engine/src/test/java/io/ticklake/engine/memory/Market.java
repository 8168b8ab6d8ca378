package io.ticklake.engine.memory;

import io.ticklake.Lake;
import io.ticklake.RowAppender;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.bulk.BulkAccess;
import io.ticklake.engine.internal.work.Resources;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Seeded trades whose times and prices are as irregular as real ones, so that they compress no better. */
final class Market {
    static final boolean FULL_SIZE = Boolean.getBoolean("ticklake.fullSize");
    static final Instant OPEN = Instant.parse("2025-03-10T13:30:00Z");

    private static final List<String> VENUES = List.of("XNYS", "XNAS", "ARCX", "BATS", "IEXG");

    private Market() {}

    /** One symbol's session, in time order. */
    static void addSymbol(RowAppender rows, int symbol, int ticks) {
        SplittableRandom random = new SplittableRandom(symbol);
        String name = "S" + symbol;
        long micros = OPEN.getEpochSecond() * 1_000_000;
        long cents = 10_000 + random.nextInt(30_000);
        for (int tick = 0; tick < ticks; tick++) {
            micros += (long) (random.nextExponential() * 23_400e6 / ticks);
            cents += random.nextInt(-5, 6);
            rows.tick(micros * 1000, name)
                    .set("price", cents / 100.0)
                    .set("size", 1 + (long) (random.nextExponential() * 50))
                    .set("side", random.nextBoolean() ? 1 : -1)
                    .set("venue", VENUES.get(random.nextInt(VENUES.size())));
        }
    }

    /** One write, symbol after symbol. */
    static Table table(Lake lake, String name, int symbols, int ticksEach) {
        Table table = lake.createTable(name, TableSpec.trades());
        table.append(rows -> IntStream.range(0, symbols).forEach(symbol -> addSymbol(rows, symbol, ticksEach)));
        return table;
    }

    /** A hash of a replay's ticks and their order. */
    static long hash(TickSource source) {
        long hash = 0;
        try (TickCursor ticks = source.replay()) {
            TickCursor.DoubleField price = ticks.doubleField("price");
            while (ticks.next()) {
                hash = ((hash * 31 + ticks.timeNanos()) * 31 + ticks.symbol().hashCode()) * 31
                        + Double.hashCode(price.get());
            }
        }
        return hash;
    }

    static long bytesOf(Table table) {
        return table.snapshot().files().stream()
                .mapToLong(Snapshot.DataFile::bytes)
                .sum();
    }

    /** From the store and from spill files. */
    static long bytesRead(Lake lake) {
        return lake.usage().bytesRead() + resourcesOf(lake).spillMeter().usage().bytesRead();
    }

    static Resources resourcesOf(Lake lake) {
        return BulkAccess.of(lake).resources();
    }
}
