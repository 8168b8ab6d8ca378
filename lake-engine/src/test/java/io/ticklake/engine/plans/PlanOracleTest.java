package io.ticklake.engine.plans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Scan;
import io.ticklake.TickSource;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.plan.Rewrite;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.engine.model.Ticks;
import io.ticklake.error.InvalidInputException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Random plans give what a naive model of the manual gives, however they are planned, run and read. */
class PlanOracleTest {
    private static final List<Planner> OTHER_PLANNERS = Stream.concat(
                    Stream.of(Set.<Rewrite>of()), Stream.of(Rewrite.values()).map(Set::of))
            .map(Planner::new)
            .toList();

    /** More than a join takes of its trades at a time, and more than twice a block of quotes or a batch of a merge. */
    private static final int LARGE_ROWS = 40_000;

    @TempDir
    Path folder;

    private final Trials trials = new Trials();

    @Test
    void smallTables() {
        Set<Kind> reached = EnumSet.noneOf(Kind.class);
        for (long seed : Trials.seeds(8)) {
            Dice dice = new Dice(seed);
            Market market = Market.of(dice, 150);
            RandomPlans plans = new RandomPlans(dice, market);
            try (Lakes lakes = new Lakes(folder.resolve("seed" + seed), market)) {
                for (int i = 0; i < 25; i++) {
                    Chain plan = plans.next();
                    trials.run(
                            seed,
                            plan,
                            () -> checkEveryWay(
                                    plan, lakes.views(), new Dice(plan.text().hashCode())));
                    reached.addAll(plan.expected().rows.isEmpty() ? Set.of() : plan.kinds());
                }
            }
        }
        trials.assertAllPassed();
        assertThat(reached).containsExactlyInAnyOrder(Kind.values());
    }

    @Test
    void tablesOfManyBatches() {
        for (long seed : Trials.seeds(1)) {
            Dice dice = new Dice(seed);
            Market market = Market.of(dice, LARGE_ROWS);
            RandomPlans plans = new RandomPlans(dice, market.sample(150));
            try (Lakes lakes = new Lakes(folder.resolve("seed" + seed), market)) {
                for (Kind kind : List.of(
                        Kind.FORWARD,
                        Kind.FILL,
                        Kind.MERGE,
                        dice.oneOf(Kind.TIME_BARS, Kind.TICK_BARS, Kind.CONSOLIDATE, Kind.LOOKING_BACK))) {
                    Chain plan = largePlan(plans, kind, market);
                    Planner planner = dice.oneIn(4) ? dice.pick(OTHER_PLANNERS) : Planner.DEFAULT;
                    Lakes.View view = lakes.views().get(dice.oneOf(1, 2, 2, 3, 3));
                    trials.run(seed, plan, () -> check(plan, view, planner, dice));
                }
            }
        }
        trials.assertAllPassed();
    }

    /** Draws plans on a sample, which is quick, until one has a kind of step and keeps most rows of the whole market. */
    private static Chain largePlan(RandomPlans plans, Kind kind, Market market) {
        while (true) {
            Chain plan = plans.next();
            boolean isShort = plan.text().length() < 600;
            if (isShort
                    && plan.kinds().contains(kind)
                    && !plan.kinds().contains(Kind.LIMIT)
                    && plan.expected().rows.size() > 100) {
                try {
                    return plan.on(market);
                } catch (Refused e) {
                    continue;
                }
            }
        }
    }

    private static void checkEveryWay(Chain plan, List<Lakes.View> views, Dice dice) {
        TickSource source = plan.engine().apply(dice.pick(views));
        Relation expected = plan.expected();
        assertThat(source.schema().names()).isEqualTo(expected.shown);
        assertThat(source.session()).isEqualTo(expected.session);
        for (Planner planner : OTHER_PLANNERS) {
            check(plan, dice.pick(views), planner, dice);
        }
        List<Lakes.View> some = dice.shuffled(views);
        checkCursor(plan, some.get(0), Planner.DEFAULT);
        checkArrow(plan, some.get(1), Planner.DEFAULT);
        assertThat(source.count()).as("count").isEqualTo(expected.rows.size());
        if (!plan.isScan() && NaiveCoverage.startsStepBack(expected)) {
            assertThatThrownBy(() -> source.coverage(Duration.ZERO))
                    .isInstanceOf(InvalidInputException.class)
                    .hasMessageContaining("overlap");
        } else if (!plan.isScan() || !plan.kinds().contains(Kind.LIMIT)) {
            checkCoverage(source, expected);
        }
    }

    private static void checkCoverage(TickSource source, Relation expected) {
        Duration longGap = Duration.ofMinutes(30);
        Trials.assertSameRows(
                "coverage",
                List.of("day"),
                source.coverage(longGap).days().stream().map(List::of).toList(),
                NaiveCoverage.days(expected, longGap).stream().map(List::of).toList());
    }

    private static void check(Chain plan, Lakes.View view, Planner planner, Dice dice) {
        if (dice.oneIn(2)) {
            checkCursor(plan, view, planner);
        } else {
            checkArrow(plan, view, planner);
        }
    }

    private static void checkCursor(Chain plan, Lakes.View view, Planner planner) {
        TickSource source =
                PlannedSource.of(plan.engine().apply(view).allowLookAhead()).plannedBy(planner);
        Trials.assertSameRows(
                "cursor, " + view + ", " + planner,
                plan.expected().shown,
                Replays.timed(source),
                Replays.timed(plan.expected()));
    }

    private static void checkArrow(Chain plan, Lakes.View view, Planner planner) {
        TickSource source = plan.engine().apply(view);
        TickSource ordered = plan.isScan() ? ((Scan) source).inTimeOrder() : source;
        Trials.assertSameRows(
                "Arrow, " + view + ", " + planner,
                plan.expected().shown,
                Ticks.scan(PlannedSource.of(ordered).plannedBy(planner)),
                plan.expected().values());
    }
}
