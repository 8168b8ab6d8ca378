package io.ticklake.engine.internal.sort;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Column;
import io.ticklake.ColumnType;
import io.ticklake.Schema;
import io.ticklake.TableSpec;
import io.ticklake.engine.internal.scan.SourceSpec;
import io.ticklake.internal.batch.Batch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.function.ToLongFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Compares the sorters with the JDK's stable sort, on the shapes of input that choose between their paths. */
class RunSorterTest {
    private static final TableSpec SPEC = TableSpec.of(Schema.of(
            Column.required("ts", ColumnType.TIMESTAMP_NS),
            Column.required("symbol", ColumnType.STRING),
            Column.required("seq", ColumnType.INT32),
            Column.required("id", ColumnType.INT64)));

    private record Tick(long time, String symbol, int sequence, long id) {}

    enum Times {
        EVEN(random -> random.nextLong(1L << 40)),
        TIED(random -> random.nextInt(400)),
        CLUSTERED(random -> ((long) random.nextInt(300) << 36) + random.nextInt(50)),
        ONE_HUGE_INSTANT(random -> random.nextBoolean() ? 500 : random.nextInt(1000)),
        WHOLE_RANGE(Random::nextLong);

        final ToLongFunction<Random> next;

        Times(ToLongFunction<Random> next) {
            this.next = next;
        }
    }

    @ParameterizedTest
    @EnumSource
    void anyRunsComeOutAsAStableSortGivesThem(Times times) {
        Random random = new Random(times.ordinal());
        for (boolean sequenced : List.of(false, true)) {
            SourceSpec table = SourceSpec.of(sequenced ? SPEC.sequenceColumn("seq") : SPEC);
            Comparator<Tick> inTime =
                    Comparator.comparingLong(Tick::time).thenComparingInt(tick -> sequenced ? tick.sequence : 0);
            RunSorter sorter = new RunSorter(table, SPEC.schema());
            Batch input = new Batch(SPEC.schema());
            Batch sorted = new Batch(SPEC.schema());
            for (int[] shape : new int[][] {{1, 1}, {1, 20_000}, {7, 900}, {60, 700}, {4000, 5}}) {
                List<Tick> ticks = runs(shape[0], shape[1], times, random);
                fill(input, ticks);

                sorted.shareText(input);
                for (sorter.begin(input); sorter.hasNext(); ) {
                    sorter.appendNext(sorted);
                }
                int[] bySymbol = new TickSorter(table, SPEC.schema()).bySymbol(input);

                assertThat(Arrays.mismatch(
                                Arrays.copyOf(sorted.longs(3).values(), sorted.size()),
                                ids(ticks, inTime.thenComparing(Tick::symbol))))
                        .as("first wrong row of %d runs", shape[0])
                        .isEqualTo(-1);
                assertThat(Arrays.mismatch(
                                Arrays.stream(bySymbol).asLongStream().toArray(),
                                ids(ticks, Comparator.comparing(Tick::symbol).thenComparing(inTime))))
                        .as("first wrong row by symbol of %d runs", shape[0])
                        .isEqualTo(-1);
            }
        }
    }

    /** Symbols recur and come in no order, as they do where several files overlap. */
    private static List<Tick> runs(int runs, int length, Times times, Random random) {
        List<Tick> ticks = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            String symbol = "S" + random.nextInt(25);
            long[] ascending = new long[length];
            Arrays.setAll(ascending, row -> times.next.applyAsLong(random));
            Arrays.sort(ascending);
            Arrays.stream(ascending)
                    .forEach(time -> ticks.add(new Tick(time, symbol, random.nextInt(3), ticks.size())));
        }
        return ticks;
    }

    private static void fill(Batch batch, List<Tick> ticks) {
        batch.clear();
        for (Tick tick : ticks) {
            batch.longs(0).add(tick.time);
            batch.bytes(1).add(tick.symbol.getBytes(UTF_8));
            batch.ints(2).add(tick.sequence);
            batch.longs(3).add(tick.id);
        }
    }

    private static long[] ids(List<Tick> ticks, Comparator<Tick> order) {
        return ticks.stream().sorted(order).mapToLong(Tick::id).toArray();
    }
}
