package io.ticklake.market;

import static io.ticklake.market.RandomCompanies.HOURS;
import static io.ticklake.market.RandomCompanies.at;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Scan;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Adjusted ticks equal a naive model's, however they are read, and owe nothing to later data. */
class RandomActionsTest {
    static LongStream seeds() {
        return LongStream.range(0, Boolean.getBoolean("ticklake.slow") ? 120 : 12);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void equalTheModelFromAnyStartAndInAnyTerms(long seed) {
        Random random = new Random(seed);
        RandomCompanies market = new RandomCompanies(seed, HOURS, 0);
        Dividends dividends = Dividends.values()[(int) seed % 3];
        int start = random.nextInt(HOURS / 2);
        int anchor = random.nextBoolean() ? start : random.nextInt(HOURS);
        try (Lake lake = TickLake.open(Stores.memory(), LakeOptions.defaults().threads(1 + random.nextInt(3)))) {
            Actions actions = market.actions(lake, "actions").dividends(dividends);
            TickSource adjusted = (anchor == start ? actions : actions.inTermsOf(at(anchor)))
                    .adjust(market.trades(lake, "trades").from(at(start)))
                    .allowLookAhead();
            List<List<Object>> rows = Rows.of(adjusted);
            assertClose(rows, market.adjusted(start, anchor, dividends));

            String symbol = (String) rows.get(random.nextInt(rows.size())).get(1);
            Instant from = at(random.nextInt(HOURS));
            Instant until = from.plus(Duration.ofDays(1 + random.nextInt(20)));
            TickSource part = adjusted.between(from, until).symbols(symbol, "B").where("price > 1000");
            assertThat(Rows.of(part))
                    .isEqualTo(Rows.of(PlannedSource.of(part).plannedBy(new Planner(Set.of()))))
                    .isEqualTo(rows.stream()
                            .filter(row -> !from.isAfter((Instant) row.get(0)) && until.isAfter((Instant) row.get(0)))
                            .filter(row ->
                                    (row.get(1).equals(symbol) || row.get(1).equals("B")) && (double) row.get(2) > 1000)
                            .toList());
            assertThat(adjusted.count()).isEqualTo(rows.size());

            Scan stored = lake.createTable("stored", adjusted).scan();
            Bars weekly = Bars.every(Duration.ofDays(7));
            assertThat(Rows.of(adjusted.bars(weekly)))
                    .isEqualTo(Rows.of(stored.from(at(start)).bars(weekly).allowLookAhead()));
            assertThat(Rows.of(adjusted.lastBefore(from)))
                    .isEqualTo(Rows.of(stored.lastBefore(from).allowLookAhead()));
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void laterTicksAndActionsChangeNoEarlierRow(long seed) {
        int fork = HOURS / 4 + new Random(seed).nextInt(HOURS / 2);
        List<List<List<Object>>> earlier = new ArrayList<>();
        List<List<List<Object>>> all = new ArrayList<>();
        try (Lake lake = TickLake.open(Stores.memory(), LakeOptions.defaults())) {
            for (long future = 1; future <= 2; future++) {
                RandomCompanies market = new RandomCompanies(seed, fork, -future);
                List<List<Object>> rows = Rows.of(
                        market.actions(lake, "actions" + future).adjust(market.trades(lake, "trades" + future)));
                all.add(rows);
                earlier.add(rows.stream()
                        .filter(row -> at(fork).isAfter((Instant) row.get(0)))
                        .toList());
            }
        }
        assertThat(all.get(0)).isNotEqualTo(all.get(1));
        assertThat(earlier.get(0)).isNotEmpty().isEqualTo(earlier.get(1));
    }

    private static void assertClose(List<List<Object>> rows, List<List<Object>> expected) {
        assertThat(rows).hasSameSizeAs(expected);
        for (int i = 0; i < rows.size(); i++) {
            assertThat(rows.get(i).subList(0, 2)).isEqualTo(expected.get(i).subList(0, 2));
            for (int column = 2; column < 4; column++) {
                assertThat((double) rows.get(i).get(column))
                        .as("%s", expected.get(i))
                        .isCloseTo((double) expected.get(i).get(column), withinPercentage(1e-9));
            }
        }
    }
}
