package io.ticklake.engine.plans;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.TickSource;
import io.ticklake.engine.Replay;
import io.ticklake.error.InvalidInputException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A random plan either shows nothing from the future, or cannot be replayed until the caller allows that. */
class NoFutureTest {
    @TempDir
    Path folder;

    private final Trials trials = new Trials();
    private final Set<Kind> reached = EnumSet.noneOf(Kind.class);

    @Test
    void changingLaterTicksChangesNoEarlierRow() {
        for (long seed : Trials.seeds(6)) {
            Dice dice = new Dice(~seed);
            Market market = Market.of(dice, 150);
            long time = market.time(dice.oneOf(1, 2, 2), 3) + dice.oneOf(0L, 0L, 1L, Values.HOUR);
            Market changed = market.changedFrom(time);
            RandomPlans plans = new RandomPlans(dice, market);
            try (Lakes lakes = new Lakes(folder.resolve("seed" + seed), market);
                    Lakes changedLakes = new Lakes(folder.resolve("changed" + seed), changed)) {
                for (int i = 0; i < 70; i++) {
                    Chain plan = plans.next();
                    Lakes.View one = dice.pick(lakes.views());
                    Lakes.View other = dice.pick(changedLakes.views());
                    trials.run(seed, plan, () -> compareBefore(time, plan, changed, one, other));
                }
            }
        }
        trials.assertAllPassed();
        assertThat(EnumSet.complementOf(EnumSet.copyOf(reached))).isSubsetOf(Kind.FORWARD, Kind.ALLOW_LOOK_AHEAD);
    }

    @Test
    void lookingAheadIsRefusedThroughEveryLaterStepUntilItIsAllowed() {
        for (long seed : Trials.seeds(1)) {
            Dice dice = new Dice(seed);
            Market market = Market.of(dice, 40);
            RandomPlans plans = new RandomPlans(dice, market);
            try (Lakes lakes = new Lakes(folder.resolve("seed" + seed), market)) {
                Lakes.View view = lakes.views().get(0);
                for (int i = 0; i < 100; i++) {
                    Chain chain = Stream.generate(plans::next)
                            .filter(plan -> plan.expected().future == Relation.Future.SEEN)
                            .findFirst()
                            .orElseThrow();
                    Chain plan = plans.extend(chain, 0);
                    trials.run(seed, plan, () -> checkRefusal(plan, view));
                    reached.addAll(plan.expected().future == Relation.Future.SEEN ? plan.kinds() : Set.of());
                }
            }
        }
        trials.assertAllPassed();
        assertThat(reached)
                .contains(Kind.STORED_TICKS, Kind.TIME_BARS, Kind.LAST_BEFORE, Kind.CONSOLIDATE, Kind.WIDE, Kind.MERGE);
    }

    /** The model says only what is exempt. The rows on both sides are the engine's. */
    private void compareBefore(long time, Chain plan, Market changed, Lakes.View one, Lakes.View other) {
        Relation model = plan.expected();
        if (model.future != Relation.Future.UNSEEN || model.stateTime >= time) {
            return;
        }
        Relation changedModel;
        try {
            changedModel = plan.model().apply(changed);
        } catch (Refused e) {
            return;
        }
        if (!changedModel.shown.equals(model.shown)) {
            assertThat(plan.kinds())
                    .as("Only a matrix takes its columns from the ticks")
                    .contains(Kind.WIDE);
            return;
        }
        long end = Math.min(time, Math.min(model.dataEnd, changedModel.dataEnd));
        List<List<Object>> rows = before(end, plan.engine().apply(one));
        Trials.assertSameRows(
                "changed from " + Values.instant(time),
                model.shown,
                before(end, plan.engine().apply(other)),
                rows);
        reached.addAll(rows.isEmpty() ? Set.of() : plan.kinds());
    }

    private static List<List<Object>> before(long end, TickSource source) {
        return Replays.timed(source).stream()
                .filter(row -> Values.nanos((Instant) row.get(row.size() - 1)) < end)
                .toList();
    }

    private static void checkRefusal(Chain plan, Lakes.View view) {
        TickSource source = plan.engine().apply(view);
        TickSource plain = view.scan("trades");
        if (plan.expected().future == Relation.Future.SEEN) {
            for (ThrowingCallable replay : List.<ThrowingCallable>of(
                    () -> source.replay().close(), () -> Replay.of(source), () -> Replay.of(plain, source))) {
                assertThatThrownBy(replay)
                        .isInstanceOf(InvalidInputException.class)
                        .hasMessageContaining("allowLookAhead");
            }
        }
        TickSource allowed = plan.expected().future == Relation.Future.SEEN ? source.allowLookAhead() : source;
        assertThat(Replay.of(plain, allowed).run(tick -> {}))
                .isEqualTo(plain.count() + plan.expected().rows.size());
    }
}
