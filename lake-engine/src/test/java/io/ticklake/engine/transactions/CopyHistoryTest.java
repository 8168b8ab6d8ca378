package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Copy;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.Transaction;
import io.ticklake.Usage;
import io.ticklake.Vacuum;
import io.ticklake.engine.transactions.InterceptedStore.Kind;
import io.ticklake.error.NotFoundException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Copies of random histories, which are killed and raced at any request. */
class CopyHistoryTest extends CopyFixture {
    private static final boolean SLOW = System.getProperty("ticklake.slow") != null;

    /** For each version of the source, what the copy must show under its number. */
    private final List<Truth> truths = new ArrayList<>();

    /** The data files that have reached the copy, once for each time. */
    private final List<String> uploads = new ArrayList<>();

    private Copy options = Copy.DEFAULTS;
    private Random random = new Random(0);

    private record Truth(List<Tick> ticks, Map<String, Long> batches) {}

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("ticklake.copySeeds", SLOW ? 30 : 4));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aRandomHistoryArrivesThroughKillsWritersAndRacingCopies(int seed) {
        random = new Random(seed);
        options = seed % 2 == 0
                ? Copy.DEFAULTS
                : Copy.DEFAULTS.symbols("S0", "S2").from(Tick.at(0, 2));
        for (int round = 0; round < 8; round++) {
            change(1 + random.nextInt(8));
            int moment = random.nextInt(50);
            switch (random.nextInt(4)) {
                case 0 -> runKilledAt(moment);
                case 1 -> runInterruptedAt(moment, () -> change(4));
                case 2 ->
                    runInterruptedAt(moment, () -> {
                        change(random.nextInt(4));
                        runKilledAt(random.nextInt(100));
                    });
                default -> run(request -> {});
            }
            assertTrueEarlierState();
        }
        clock.advance(Duration.ofDays(4));
        run(request -> {});
        assertComplete();
    }

    @ParameterizedTest
    @ValueSource(strings = {"whole", "symbol", "tag"})
    void killedAtEachRequestItLeavesATrueStateAndSendsNothingTwice(String what) {
        options = switch (what) {
            case "symbol" -> Copy.DEFAULTS.symbols("S1");
            case "tag" -> Copy.DEFAULTS.tag("study");
            default -> Copy.DEFAULTS;
        };
        step(() -> send(0));
        step(() -> send(0));
        step(() -> table.snapshot().tag("study"));
        step(() -> send(0));
        step(table::compact);
        step(() -> table.vacuum(ALL));
        step(() -> send(1));
        killAtEachRequest();

        step(() -> table.delete(Filter.equal("size", 1)));
        step(() -> send(1));
        step(() -> table.vacuum(ALL));
        killAtEachRequest();
    }

    @Test
    void theLastNightOfAYearCostsAtMostTwiceTheThirtieth() {
        List<Long> requests = new ArrayList<>();
        for (int night = 0; night < (SLOW ? 365 : 45); night++) {
            clock.advance(Duration.ofDays(1));
            send(night);
            send(night);
            table.delete(Tick.onDay(night - 3).and(Filter.equal("size", 1)));
            table.compact();
            table.vacuum(Vacuum.DEFAULTS);
            if (night % 7 == 5) {
                runKilledAt(random.nextInt(60));
            }
            requests.add(run(request -> {}));
        }

        assertThat(requests.subList(30, requests.size()))
                .allMatch(count -> count <= 2 * requests.get(29) && count < 80);
        assertThat(run(request -> {})).as("with nothing new").isLessThan(30);
        assertBackedUp();
        assertThat(vaultDataKeys()).isEqualTo(dataKeys());
        assertThat(vaultKeys()).hasSizeLessThan(keys("t/").size() + 10);
    }

    /** Without {@code -Dticklake.slow}, a part is killed only at every fifth. */
    private void killAtEachRequest() {
        FolderCopy start = FolderCopy.of(vault, "t/");
        uploads.clear();
        run(request -> {});
        // A piece is written once more if the kill comes just before its receipt.
        int mostUploads = uploads.size() + (options.filtersRows() ? 1 : 0);
        int moment = 0;
        for (boolean killed = true; killed; moment += SLOW || options.equals(Copy.DEFAULTS) ? 1 : 5) {
            start.putBack();
            uploads.clear();
            killed = runKilledAt(moment);
            assertTrueEarlierState();
            run(request -> {});
            assertComplete();
            assertThat(uploads).doesNotHaveDuplicates().hasSizeLessThanOrEqualTo(mostUploads);
        }
        assertThat(moment).isGreaterThan(8);
    }

    private void send(int day) {
        try (Transaction tx = table.begin()) {
            tx.batchId("batch-" + table.snapshot().version())
                    .append(Tick.rows(ticks(day, 12)))
                    .commit();
        }
    }

    private void change(int steps) {
        for (int i = 0; i < steps; i++) {
            step(this::changeAtRandom);
        }
    }

    private void changeAtRandom() {
        clock.advance(Duration.ofDays(random.nextInt(3)));
        String tag = "tag-" + random.nextInt(3);
        Optional<Snapshot> older = find(table, table.snapshot().version() - random.nextInt(8));
        switch (random.nextInt(11)) {
            case 0 -> table.delete(Tick.onDay(random.nextInt(2)).and(Filter.equal("size", 1 + random.nextInt(4))));
            case 1 -> table.compact();
            case 2 -> table.vacuum(ALL);
            case 3 -> table.vacuum(Vacuum.DEFAULTS);
            case 4 -> older.ifPresent(version -> table.restore(version.version()));
            case 5, 6 -> {
                if (table.tags().containsKey(tag)) {
                    table.untag(tag);
                } else {
                    older.ifPresent(version -> version.tag(tag, Map.of("of", "" + version.version())));
                }
            }
            default -> send(random.nextInt(2));
        }
    }

    /** Makes at most one commit at the source. */
    private void step(Runnable change) {
        noteTruth();
        change.run();
        noteTruth();
    }

    private void noteTruth() {
        Snapshot latest = table.snapshot();
        if (latest.version() == truths.size()) {
            List<Tick> wanted = Tick.replay(latest).stream()
                    .filter(tick ->
                            options.symbols() == null || options.symbols().contains(tick.symbol()))
                    .filter(tick -> options.from() == null || !tick.time().isBefore(Tick.at(0, 2)))
                    .toList();
            truths.add(new Truth(wanted, latest.batches("")));
        }
    }

    private static Optional<Snapshot> find(Table in, long version) {
        try {
            return Optional.of(in.at(version));
        } catch (NotFoundException expired) {
            return Optional.empty();
        }
    }

    /** Copies in a new process, which tells the number of each request before it, and returns how many it made. */
    private long run(IntConsumer beforeRequest) {
        AtomicInteger requests = new AtomicInteger();
        BiConsumer<Kind, String> hook = (kind, key) -> {
            beforeRequest.accept(requests.getAndIncrement());
            if (kind == Kind.UPLOAD && key.contains("part-")) {
                uploads.add(key);
            }
        };
        InterceptedStore source = new InterceptedStore(memory);
        InterceptedStore destination = new InterceptedStore(vault);
        source.beforeEach(hook);
        destination.beforeEach(hook);
        try (Lake from = open(source);
                Lake to = open(destination)) {
            from.table("t").copyTo(to, "t", options);
            Usage used = from.usage().plus(to.usage());
            return used.gets() + used.puts() + used.lists() + used.deletes();
        }
    }

    /** Whether the run got that far. */
    private boolean runKilledAt(int moment) {
        try {
            run(request -> {
                if (request >= moment) {
                    throw new FaultyStore.Crash();
                }
            });
            return false;
        } catch (FaultyStore.Crash killed) {
            return true;
        }
    }

    private void runInterruptedAt(int moment, Runnable meanwhile) {
        run(request -> {
            if (request == moment) {
                meanwhile.run();
            }
        });
    }

    private static Truth truthOf(Snapshot version) {
        return new Truth(Tick.replay(version), version.batches(""));
    }

    private void assertTrueEarlierState() {
        backups.findTable("t").ifPresent(copy -> {
            int latest = (int) copy.snapshot().version();
            assertThat(truthOf(copy.snapshot())).isIn(truths.subList(0, latest + 1));
            for (int version = 0; version < latest; version++) {
                Truth truth = truths.get(version);
                find(copy, version).ifPresent(kept -> assertThat(truthOf(kept)).isEqualTo(truth));
            }
            assertThat(copy.verify().problems()).isEmpty();
        });
    }

    private void assertComplete() {
        assertTrueEarlierState();
        Table copy = backup();
        if (options.tag() != null) {
            assertThat(fingerprint(copy.at("study"))).isEqualTo(fingerprint(table.at("study")));
            return;
        }
        assertThat(truthOf(copy.snapshot())).isEqualTo(truths.get(truths.size() - 1));
        assertThat(copy.tags()).isEqualTo(table.tags());
        LongStream.range(0, truths.size())
                .forEach(version -> assertThat(find(copy, version).isPresent())
                        .as("version %d is kept", version)
                        .isEqualTo(find(table, version).isPresent()));
        if (!options.filtersRows()) {
            assertBackedUp();
            assertThat(vaultDataKeys()).isSubsetOf(dataKeys());
        }
    }
}
