package io.ticklake.engine.cache;

import io.ticklake.Meter;
import io.ticklake.RowAppender;
import io.ticklake.Scan;
import io.ticklake.TickCursor;
import io.ticklake.engine.Replay;
import java.time.Duration;
import java.time.Instant;
import java.util.SplittableRandom;

/** Seeded trades of some days, and replays of them. */
final class Study {
    static final int TICKS_A_DAY = 20_000;

    private static final Instant FIRST_OPEN = Instant.parse("2025-03-10T13:30:00Z");

    /** What a replay saw, and where it came from. */
    record Run(Replay.Fingerprint ticks, long hits, long misses, long dataBytesRead) {}

    private Study() {}

    static Instant open(int day) {
        return FIRST_OPEN.plus(Duration.ofDays(day));
    }

    /** Over about five hours, with ties and nulls. */
    static void addDay(RowAppender rows, int day, int ticks) {
        SplittableRandom random = new SplittableRandom(31L * day + ticks);
        long micros = open(day).getEpochSecond() * 1_000_000;
        for (int tick = 0; tick < ticks; tick++) {
            micros += random.nextInt(4) == 0 ? 0 : random.nextLong(48_000_000_000L / ticks);
            rows.tick(micros * 1000, "S" + random.nextInt(40))
                    .set("price", random.nextInt(100_000) / 100.0)
                    .set("size", random.nextInt(500))
                    .set("venue", random.nextInt(9) == 0 ? null : "V" + random.nextInt(5));
        }
    }

    static void addDays(RowAppender rows, int from, int to) {
        for (int day = from; day < to; day++) {
            addDay(rows, day, TICKS_A_DAY);
        }
    }

    static Run run(Scan scan) {
        Meter meter = new Meter();
        Replay.Fingerprint ticks = Replay.of(scan.meteredBy(meter)).fingerprint();
        return new Run(
                ticks,
                meter.usage().replayCacheHits(),
                meter.usage().replayCacheMisses(),
                meter.usage().dataBytesRead());
    }

    /** A hash of a cursor's remaining ticks and their order. */
    static long hashOfRest(TickCursor ticks) {
        long hash = 0;
        TickCursor.DoubleField price = ticks.doubleField("price");
        while (ticks.next()) {
            hash = ((hash * 31 + ticks.timeNanos()) * 31 + ticks.symbolId()) * 31 + Double.hashCode(price.get());
        }
        return hash;
    }
}
