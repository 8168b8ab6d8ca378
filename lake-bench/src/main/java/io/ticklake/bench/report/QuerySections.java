package io.ticklake.bench.report;

import io.ticklake.bench.Engine;
import io.ticklake.bench.Release;
import io.ticklake.bench.speed.ExpressionSuite;
import io.ticklake.bench.speed.ReleaseQuery;
import io.ticklake.bench.speed.ReleaseSuite;
import io.ticklake.bench.speed.SeriesSuite;
import java.io.IOException;

/** The sections on what expressions and series cost, and on today's queries beside the last release's. */
final class QuerySections {
    private QuerySections() {}

    static void expressions(Bench bench, Block block) throws IOException {
        Comparison table = new Comparison(bench, block, "expressions", /* targets= */ false);
        Trial trial = Trial.of(ExpressionSuite.class);
        table.add("`price * size > 1000`", trial.with("work", ExpressionSuite.Work.FILTER), Pace.STEADY, Pace.PEER, 0);
        table.add(
                "`ln(price / prev(price))`",
                trial.with("work", ExpressionSuite.Work.LOG_RETURN),
                Pace.STEADY,
                Pace.PEER_SLOW,
                0);
    }

    static void series(Bench bench, Block block) throws IOException {
        block.table("Work", "By symbol, ms", "By symbol and venue", "Ratio");
        for (SeriesSuite.Work work : SeriesSuite.Work.values()) {
            Trial trial =
                    Trial.of(SeriesSuite.class).with("engine", Engine.TICKLAKE).with("work", work);
            Figure bySymbol =
                    bench.time(trial.with("byVenue", false), Pace.STEADY).millis();
            Figure byVenue =
                    bench.time(trial.with("byVenue", true), Pace.STEADY).millis();
            block.row(work, bySymbol, byVenue, byVenue.over(bySymbol));
        }
    }

    static void release(Bench bench, Block block) throws IOException {
        if (!Release.atHand()) {
            block.skipped("the last release, which the git history lacks");
            return;
        }
        block.table("Work", "Release, ms", "Today", "Times as fast");
        for (ReleaseQuery.Work work : ReleaseQuery.Work.values()) {
            Trial trial = Trial.of(ReleaseSuite.class)
                    .with("work", work)
                    .with("sessions", work == ReleaseQuery.Work.AS_OF_JOIN ? SpeedSections.FEW_SESSIONS : 0);
            Figure release =
                    bench.time(trial.with("release", true), Pace.CLOSE_RACE).millis();
            Figure today =
                    bench.time(trial.with("release", false), Pace.CLOSE_RACE).millis();
            block.row(work, release, today, release.over(today));
        }
    }
}
