package io.ticklake.bench.report;

import io.ticklake.bench.Engine;
import io.ticklake.bench.speed.CachedReplaySuite;
import io.ticklake.bench.speed.CachedReplaySuite.Way;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** The section on the replay cache: beside QuestDB, what filling it costs, and how many strategies share it. */
final class CacheSection {
    private static final int MAX_BYTES_PER_TICK = 24;
    private static final String QUARTER = Works.REPLAY.name();

    private CacheSection() {}

    static Trial cached(Way way) {
        return Works.of(CachedReplaySuite.class).with("way", way);
    }

    static void write(Bench bench, Block block) throws IOException, InterruptedException {
        besideQuestDb(bench, block);

        Work uncached = new Work("uncached", cached(Way.UNCACHED), Pace.COLD);
        Work filling = new Work("filling", cached(Way.FILLING), Pace.WARM);
        Work inARow = new Work("in a row", cached(Way.STRATEGIES_IN_A_ROW), Pace.ONCE);
        Work atOnce = new Work("at once", cached(Way.STRATEGIES_AT_ONCE), Pace.ONCE);
        Contender costs = bench.contender(
                List.of(uncached, filling, new Work("warming", cached(Way.CURSOR), Pace.BRIEF), inARow, atOnce));
        bench.race(List.of(costs));
        Ratios.costs(block, "No cache", "Filling it")
                .add("A replay on all cores", costs.millis(uncached.name()), costs.millis(filling.name()), 1.5);
        Ratios.costs(block, "In a row", "From 50 threads")
                .add(
                        "The CPU time of 50 strategies",
                        costs.count(inARow.name(), "cpuMillis"),
                        costs.count(atOnce.name(), "cpuMillis"),
                        1.3);
    }

    private static void besideQuestDb(Bench bench, Block block) throws IOException, InterruptedException {
        List<Work> replays = replays(bench, cached(Way.CURSOR));
        Contender cursor = bench.contender(replays);
        Contender batches = bench.contender(List.of(new Work(QUARTER, cached(Way.BATCHES), Pace.WARM)));
        Contender questDb = bench.contender(replays(bench, Works.REPLAY.trial().with("engine", Engine.QUESTDB)));
        bench.race(List.of(cursor, batches, questDb));

        Ratios table = Ratios.speedUps(block, "QuestDB", "Cached, on one thread");
        table.add("Replay by batches", questDb.millis(QUARTER), batches.millis(QUARTER), 2);
        replays.forEach(work -> table.add(work.name(), questDb, cursor, 1.5));
        block.table("The cache of", "Bytes a tick", "At most " + MAX_BYTES_PER_TICK);
        for (Work work : replays) {
            double bytes = cursor.count(work.name(), "cacheBytes")
                    .over(cursor.count(work.name(), "ticks"))
                    .mean();
            block.row(work.name(), bytes, Block.verdict(bytes <= MAX_BYTES_PER_TICK));
        }
    }

    private static List<Work> replays(Bench bench, Trial trial) {
        List<Work> works = new ArrayList<>(List.of(new Work(QUARTER, trial, Pace.WARM)));
        bench.cases(Works.otherData()).forEach(data -> works.add(data.of("replay", trial)));
        return works;
    }
}
