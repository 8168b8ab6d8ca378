package io.ticklake.market;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Bars;
import io.ticklake.Lake;
import io.ticklake.Schema;
import io.ticklake.TickSource;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.query.PlannedSource;
import io.ticklake.market.RandomFutures.Roll;
import io.ticklake.market.RandomFutures.Row;
import io.ticklake.store.Stores;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Continuous series of seeded random ticks and bars equal a naive model's. {@code -Dticklake.seeds=N} tries more. */
class RandomFuturesTest {
    private static final List<String> STITCHES = List.of("none", "difference", "ratio");
    private static final Bars BARS = Bars.every(Duration.ofHours(3));

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("ticklake.seeds", 18));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyPartOfASeriesEqualsTheModel(int seed) {
        Random random = new Random(seed * 7919L);
        RandomFutures world = RandomFutures.of(random);
        boolean ofBars = seed / 3 % 2 == 1;
        boolean byVolume = !ofBars && seed / 6 % 2 == 1;
        String stitch = STITCHES.get(seed % 3);
        Instant from = random.nextBoolean()
                ? Instant.MIN
                : RandomFutures.anyTime(random).minus(Duration.ofDays(4));
        Instant until = RandomFutures.anyTime(random).plus(Duration.ofDays(6));
        Instant anchor = random.nextBoolean() ? null : RandomFutures.anyTime(random);
        try (Lake lake = open(random)) {
            TickSource all = world.writeTicks(lake);
            all = ofBars ? lake.createTable("bars", all.bars(BARS)).scan() : all;
            TickSource contracts = from.equals(Instant.MIN) ? all.until(until) : all.between(from, until);
            ContinuousFutures futures = byVolume
                    ? ContinuousFutures.rolledByVolume(contracts, "ES")
                    : ContinuousFutures.of(contracts, world.writeRolls(lake));
            TickSource series = stitched(anchor == null ? futures : futures.inTermsOf(anchor), stitch)
                    .allowLookAhead();
            List<Roll> rolls = byVolume ? world.rollsByVolume() : world.rolls();

            List<Row> whole = rows(series);
            assertThat(rounded(whole))
                    .isEqualTo(rounded(RandomFutures.expected(rows(all), from, until, rolls, stitch, anchor)));
            assertThat(rows(PlannedSource.of(series).plannedBy(new Planner(Set.of()))))
                    .isEqualTo(whole);
            assertThat(series.count()).isEqualTo(whole.size());

            Instant start = RandomFutures.anyTime(random);
            Instant end = start.plus(Duration.ofHours(random.nextInt(100)));
            assertThat(rows(series.between(start, end)))
                    .isEqualTo(whole.stream()
                            .filter(row -> row.isBetween(start, end))
                            .toList());
            assertThat(rows(series.where(
                            "symbol <> 'B' AND contract <> 'ESH5' AND " + (ofBars ? "close" : "price") + " > 99")))
                    .isEqualTo(whole.stream()
                            .filter(row ->
                                    !row.symbol().equals("B") && !row.contract().equals("ESH5"))
                            .filter(row -> row.price() != null && row.price() > 99)
                            .toList());
            Map<String, Row> last = new HashMap<>();
            whole.stream().filter(row -> row.lastMoment().isBefore(start)).forEach(row -> last.put(row.symbol(), row));
            assertThat(rows(series.lastBefore(start))).containsExactlyInAnyOrderElementsOf(last.values());
        }
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void laterTicksAndRollsChangeNoEarlierRow(int seed) {
        Random random = new Random(seed * 104_729L);
        RandomFutures world = RandomFutures.of(random);
        Instant time = RandomFutures.anyTime(random).plus(Duration.ofDays(1));
        List<List<Object>> before = outputBefore(time, world, seed, random);

        assertThat(outputBefore(time, world.changedFrom(time, RandomFutures.of(random)), seed, random))
                .isNotEmpty()
                .isEqualTo(before);
    }

    /** Everything is read to its end, so that no filter keeps the later data away. */
    private static List<List<Object>> outputBefore(Instant time, RandomFutures world, int seed, Random random) {
        try (Lake lake = open(random)) {
            boolean ofBars = seed % 2 == 1;
            TickSource contracts = ofBars ? world.writeTicks(lake).bars(BARS) : world.writeTicks(lake);
            ContinuousFutures byTable = ContinuousFutures.of(contracts, world.writeRolls(lake));
            ContinuousFutures byVolume = ContinuousFutures.rolledByVolume(contracts, "ES");
            String stitch = STITCHES.get(seed % 3);
            List<List<Object>> output = new ArrayList<>();
            for (TickSource source : List.of(stitched(byTable, stitch), stitched(byVolume, stitch), byVolume.rolls())) {
                int replayTime = source.schema().find("end").orElse(0);
                Rows.of(source).stream()
                        .filter(row -> ((Instant) row.get(replayTime)).isBefore(time))
                        .forEach(output::add);
            }
            return output;
        }
    }

    private static TickSource stitched(ContinuousFutures futures, String stitch) {
        return switch (stitch) {
            case "difference" -> futures.stitchedByDifference();
            case "ratio" -> futures.stitchedByRatio();
            default -> futures.unstitched();
        };
    }

    private static List<Row> rows(TickSource source) {
        Schema schema = source.schema();
        int[] columns = (schema.find("end").isPresent()
                        ? List.of("ts", "end", "symbol", "close", "volume")
                        : List.of("ts", "ts", "symbol", "price", "size"))
                .stream().mapToInt(schema::indexOf).toArray();
        return Rows.of(source).stream()
                .map(row -> new Row(
                        (Instant) row.get(columns[0]),
                        (Instant) row.get(columns[1]),
                        (String) row.get(columns[2]),
                        (Double) row.get(columns[3]),
                        (Double) row.get(columns[4]),
                        schema.find("contract").isPresent() ? (String) row.get(schema.indexOf("contract")) : ""))
                .toList();
    }

    /** The model multiplies in another order. */
    private static List<Row> rounded(List<Row> rows) {
        return rows.stream()
                .map(row -> new Row(
                        row.start(),
                        row.end(),
                        row.symbol(),
                        row.price() == null ? null : (double) row.price().floatValue(),
                        row.size(),
                        row.contract()))
                .toList();
    }

    private static Lake open(Random random) {
        return TickLake.open(Stores.memory(), LakeOptions.defaults().threads(1 + random.nextInt(3)));
    }
}
