package io.ticklake.bench.report;

import io.ticklake.bench.speed.RecordingSuite;
import java.io.IOException;
import java.util.List;

/** The section on what the journal and a key cost a writer. */
final class RecordingSections {
    private RecordingSections() {}

    static void recording(Bench bench, Block block) throws IOException, InterruptedException {
        int ticks = bench.quick() ? 1000 : 2_000_000;
        Work live = new Work(
                "A live writer, " + Figure.text(ticks) + " ticks",
                Trial.of(RecordingSuite.class).with("ticks", ticks).with("keyed", false),
                Pace.COLD_WRITE);
        List<Work> works = List.of(live, Works.WRITE_BY_TIME.at(Pace.COLD_WRITE));
        Contender plain = bench.contender(works);
        Contender keyed = bench.contender(
                works.stream().map(work -> work.with("keyed", true)).toList());
        Contender release = bench.contender(Jvm.RELEASE, List.of(live));
        bench.race(Jvm.RELEASE.atHand() ? List.of(plain, keyed, release) : List.of(plain, keyed));

        Ratios keys = Ratios.costs(block, "No key", "With a key");
        keys.add(live.name(), plain, keyed, Ratios.NO_TARGET);
        keys.add(Works.WRITE_BY_TIME.name(), plain, keyed, 1.15);
        if (!ReleaseSections.skipped(block)) {
            Ratios.speedUps(block, "Release, no journal", "Today").add(live.name(), release, plain, 0.5);
        }
    }
}
