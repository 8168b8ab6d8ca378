package io.ticklake.bench.report;

import io.ticklake.bench.Engine;
import io.ticklake.bench.Release;
import io.ticklake.bench.speed.RecordingSuite;
import io.ticklake.bench.speed.WriteSuite;
import java.io.IOException;
import java.util.List;

/** The section on what the journal and a key cost a writer. */
final class RecordingSections {
    private RecordingSections() {}

    static void recording(Bench bench, Block block) throws IOException {
        int ticks = bench.quick() ? 1000 : 5_000_000;
        block.table("A live writer, 100 ticks a write", "Million ticks a second");
        for (RecordingSuite.Recorder recorder : RecordingSuite.Recorder.values()) {
            if (recorder != RecordingSuite.Recorder.RELEASE || Release.atHand()) {
                Trial trial = Trial.of(RecordingSuite.class)
                        .with("recorder", recorder)
                        .with("ticks", ticks);
                block.row(
                        recorder,
                        Figure.exact(ticks / 1000.0)
                                .over(bench.time(trial, Pace.CLOSE_RACE).millis()));
            }
        }
        if (!Release.atHand()) {
            block.skipped("the last release, which the git history lacks");
        }

        block.table("An append from Arrow", "No key, ms", "With a key", "Ratio");
        for (boolean sorted : bench.cases(List.of(true, false))) {
            Trial trial = Trial.of(WriteSuite.class)
                    .with("engine", Engine.TICKLAKE)
                    .with("sessions", SpeedSections.WRITTEN_SESSIONS)
                    .with("sorted", sorted);
            Figure plain =
                    bench.time(trial.with("keyed", false), Pace.CLOSE_RACE).millis();
            Figure keyed =
                    bench.time(trial.with("keyed", true), Pace.CLOSE_RACE).millis();
            block.row(sorted ? "Sorted by symbol" : "In time order", plain, keyed, keyed.over(plain));
        }
    }
}
