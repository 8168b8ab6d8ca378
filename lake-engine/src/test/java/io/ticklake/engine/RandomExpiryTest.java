package io.ticklake.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.AsOf;
import io.ticklake.Bars;
import io.ticklake.Filter;
import io.ticklake.Partitioning;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.TickSource;
import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.BinaryOperator;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Unless a run is refused, a query that looks back stores what it would if its inputs had never expired. */
class RandomExpiryTest extends StoredQueryFixture {
    private static final int SEEDS = Integer.getInteger("ticklake.seeds", 8);
    private static final int DAYS = 6;
    private static final int STEPS = 10;

    @SuppressWarnings("ImmutableEnumChecker")
    enum Query {
        PREVIOUS((trades, quotes) -> trades.with("price", "price - prev(prev(price))")),
        FILTERED((trades, quotes) -> trades.by("venue").where("prev(price) > 300")),
        FIRST((trades, quotes) -> trades.by("venue").where("prev(price) is null or prev(price) > 900")),
        BARS_JOINED((trades, quotes) -> trades.bars(Bars.daily()).asOf(quotes, AsOf.strictlyBefore())),
        JOINED((trades, quotes) -> trades.asOf(quotes, AsOf.inclusive().by("venue"))),
        JOINED_TO_PREVIOUS((trades, quotes) -> trades.asOf(quotes.with("price", "prev(price)"), AsOf.inclusive())),
        BARS_OF_JOINED((trades, quotes) -> trades.asOf(quotes, AsOf.inclusive())
                .with("price", "price + coalesce(quote_price, 0)")
                .bars(Bars.daily()));

        final BinaryOperator<TickSource> source;

        Query(BinaryOperator<TickSource> source) {
            this.source = source;
        }
    }

    private record Tick(Instant time, String symbol, String venue) {}

    private Random random = new Random(0);
    private int redoneAfterExpiry;

    /** A table whose ticks expire, and a twin that keeps them. */
    private final class Input {
        final Table expiring;
        final Table whole;
        final List<Tick> left = new ArrayList<>();

        Input(String name) {
            TableSpec spec =
                    TableSpec.trades().partitioning(random.nextBoolean() ? Partitioning.DAY : Partitioning.MONTH);
            expiring = lake.createTable(name, spec);
            whole = lake.createTable(name + "-whole", spec);
            for (int hour = 0; hour < 24 * DAYS; hour += 1 + random.nextInt(4)) {
                String symbol = random.nextInt(12) == 0 ? "RARE" : "A";
                left.add(new Tick(start(0).plus(Duration.ofHours(hour)), symbol, random.nextBoolean() ? "X" : "Y"));
            }
            write(left);
        }

        void correct() {
            write(List.of(left.get(random.nextInt(left.size()))));
        }

        void expireBefore(Instant time) {
            expiring.delete(Filter.less("ts", time));
            left.removeIf(tick -> tick.time.isBefore(time));
        }

        private void write(List<Tick> ticks) {
            long seed = random.nextLong();
            Filter times = Filter.between(
                    "ts", ticks.get(0).time, ticks.get(ticks.size() - 1).time.plusSeconds(1));
            for (Table table : List.of(expiring, whole)) {
                Random prices = new Random(seed);
                table.replace(
                        times,
                        rows -> ticks.forEach(tick -> rows.tick(tick.time, tick.symbol)
                                .set("price", 1 + prices.nextInt(999))
                                .set("size", 1)
                                .set("side", 1)
                                .set("venue", tick.venue)));
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void equalsAQueryOfAllTicks(Query query) {
        for (int seed = 0; seed < SEEDS; seed++) {
            random = new Random(100L * seed + query.ordinal());
            try {
                simulate(query, "result-" + seed);
            } catch (InvalidInputException refusal) {
                assertThat(refusal).hasMessageContaining("have expired");
            }
        }
        assertThat(redoneAfterExpiry).isPositive();
    }

    private void simulate(Query query, String name) {
        List<Input> inputs = List.of(new Input(name + "-trades"), new Input(name + "-quotes"));
        int firstDay = 0;
        for (int step = 0; step < STEPS; step++) {
            int redone = lake.store(name, expiring(query, inputs)).daysRedone().size();
            redoneAfterExpiry += firstDay > 0 ? redone : 0;
            TickSource truth = query.source.apply(
                    inputs.get(0).whole.scan(), inputs.get(1).whole.scan());
            assertThat(Replay.of(lake.scan(name)).fingerprint())
                    .as(name + ", step " + step)
                    .isEqualTo(Replay.of(truth).fingerprint());

            if (firstDay < 2 && random.nextBoolean()) {
                Instant cutoff = start(++firstDay);
                inputs.forEach(input -> input.expireBefore(cutoff));
            }
            Input input = inputs.get(random.nextInt(2));
            switch (random.nextInt(6)) {
                case 0 -> input.expiring.compact();
                case 1 -> input.expiring.vacuum(AT_ONCE);
                case 2 -> {}
                default -> input.correct();
            }
            if (random.nextBoolean()) {
                int from = random.nextInt(DAYS);
                lake.store(name, expiring(query, inputs).between(start(from), start(from + 1 + random.nextInt(3))));
            }
        }
    }

    private static TickSource expiring(Query query, List<Input> inputs) {
        return query.source.apply(
                inputs.get(0).expiring.scan(), inputs.get(1).expiring.scan());
    }
}
