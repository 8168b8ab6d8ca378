package io.ticklake.engine.transactions;

import static io.ticklake.engine.transactions.Actor.Operation.APPEND;
import static io.ticklake.engine.transactions.Actor.Operation.DELETE_THEN_COMPACT;
import static io.ticklake.engine.transactions.Actor.Operation.REPLACE;
import static io.ticklake.engine.transactions.Actor.Operation.RESTORE;
import static io.ticklake.engine.transactions.Actor.Operation.TAG;
import static io.ticklake.engine.transactions.Actor.Operation.UNTAG_THEN_VACUUM;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.ticklake.Compression;
import io.ticklake.FileOptions;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.Meter;
import io.ticklake.Partitioning;
import io.ticklake.RowAppender;
import io.ticklake.Table;
import io.ticklake.TableSpec;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.Stores;
import io.ticklake.txlog.internal.TableLog;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One seeded run of the real engine: several {@link Actor actors} share a table over a {@link FaultyStore}, and each
 * commit that lands is applied to the {@link Model}, which the {@link Auditor} holds against the table.
 *
 * <p>Each seed has its own mix of operations, often with some left out, so that rare interleavings of the rest come up.
 */
final class Simulation {
    static final int IDS_PER_WRITE = 100;

    private static final int ACTORS = 4;
    private static final int OPERATIONS = 30;
    private static final Pattern COMMIT_TIME = Pattern.compile("\"timestamp\":(\\d+)");

    final Random random;
    final Scheduler scheduler;
    final Model model = new Model();
    final ObjectStore store;
    final LakeOptions options;
    final Auditor auditor;
    final double faultRate;

    /** The latest that the clock has ever shown. */
    Instant latestTime;

    /** Counts the clock's jumps, which excuse a conflict of an append. */
    long disruptions;

    long beforeLastDelete;

    private final long seed;
    private final TestClock clock = new TestClock();
    private final List<Actor.Operation> mix = new ArrayList<>();
    private final Queue<Runnable> inFlight = new ArrayDeque<>();
    private final List<String> trace = new ArrayList<>();
    private final int days;
    private boolean spillDue;
    private int operations;
    private long writes;
    private Throwable failure;

    Simulation(long seed, Path tempDir) {
        this.seed = seed;
        random = new Random(new SplittableRandom(seed).nextLong());
        scheduler = new Scheduler(random);
        store = Stores.memory(clock);
        options = LakeOptions.defaults()
                .threads(1)
                .memoryBytes(4 << 20)
                .tempDir(tempDir)
                .clock(clock);
        latestTime = clock.instant();
        faultRate = List.of(0.0, 0.004, 0.02).get(random.nextInt(3));
        days = 1 + random.nextInt(2);
        spillDue = random.nextInt(25) == 0;
        chooseMix();
        FileOptions files = FileOptions.DEFAULTS
                .layout(Layout.values()[random.nextInt(3)])
                .sliceRows(2 + random.nextInt(6))
                .pageRows(4)
                .targetFileBytes(random.nextInt(4) == 0 ? 1 : 1 << 20)
                .compression(Compression.NONE);
        TableSpec spec = Tick.SPEC.fileOptions(files).partitioning(Partitioning.values()[random.nextInt(4)]);
        Table table = TickLake.open(store, options).createTable("t", spec);
        auditor = new Auditor(
                model,
                store,
                table,
                TableLog.open(store, "t", clock, new Meter()).orElseThrow());
    }

    /** Returns what happened, step by step; or throws an AssertionError that tells it. */
    List<String> run(Executor threads) {
        scheduler.run(
                Stream.<Runnable>generate(() -> new Actor(this)).limit(ACTORS).toList(), threads);
        try (Lake fresh = TickLake.open(store, options)) {
            if (failure == null) {
                inFlight.forEach(Runnable::run);
                auditor.checkReopened(fresh.table("t"), random.nextLong(model.latest().number + 1));
            }
        } catch (RuntimeException | Error e) {
            fail(e);
        }
        if (failure != null) {
            throw new AssertionError(
                    "Seed " + seed + " failed: " + failure.getMessage() + "\n  " + String.join("\n  ", trace), failure);
        }
        return trace;
    }

    /** The next thing for an actor to do, or null at the end. */
    Actor.Operation nextOperation() {
        moveClock(Duration.ofSeconds(random.nextInt(3)));
        return failure == null && operations++ < OPERATIONS ? mix.get(random.nextInt(mix.size())) : null;
    }

    /** A few ticks that mostly tie with all others. Their size is 1 to 3, unless one is given. */
    List<Tick> newTicks(int size) {
        long firstId = ++writes * IDS_PER_WRITE;
        return LongStream.range(firstId, firstId + 1 + random.nextInt(7))
                .mapToObj(id -> new Tick(
                        Tick.at(random.nextInt(days), random.nextInt(4) / 3),
                        random.nextInt(4) == 0 ? "B" : "A",
                        id,
                        size < 0 ? 1 + random.nextInt(3) : size))
                .toList();
    }

    /** In some runs, one write's rows are so wide that they cannot be sorted in memory. */
    Consumer<RowAppender> rowsOf(List<Tick> ticks) {
        if (!spillDue || ticks.size() < 7) {
            return Tick.rows(ticks);
        }
        spillDue = false;
        return rows -> {
            // The first five fill the sort buffer, so the sixth spills them.
            for (int i = 0; i < ticks.size(); i++) {
                ticks.get(i).addTo(rows).set("note", i + "x".repeat(i < 5 ? 370_000 : i == 5 ? 270_000 : 0));
            }
            note(options.tempDir().toFile().list().length > 0 ? "the write spills" : "the write fits");
        };
    }

    boolean extraColumnEverAdded() {
        return LongStream.rangeClosed(0, model.latest().number).anyMatch(version -> model.at(version).hasExtraColumn);
    }

    /** 100 hours is past both the longest write and the grace of orphans. */
    void jumpClock(int hours) {
        Duration step = Duration.ofHours(hours);
        note("the clock moves by " + step);
        disruptions++;
        moveClock(step);
    }

    /** A conditional put reaches the store. */
    PutOutcome put(String key, byte[] content, Model.Intent intent) {
        PutOutcome outcome = store.putIfAbsent(key, content, new Meter());
        if (outcome == PutOutcome.CREATED && failure == null) {
            long version = Long.parseLong(key.replaceAll("\\D", ""));
            Matcher time = COMMIT_TIME.matcher(new String(content, UTF_8));
            assertThat(time.find()).isTrue();
            note("version " + version + ": " + intent.name);
            model.land(version, Instant.ofEpochMilli(Long.parseLong(time.group(1))), intent);
            auditor.checkNewVersion();
        }
        return outcome;
    }

    void deliverLater(Runnable put) {
        note("the put is delayed");
        inFlight.add(put);
    }

    void deliverSome() {
        if (!inFlight.isEmpty() && random.nextInt(12) == 0) {
            inFlight.remove().run();
        }
    }

    void note(String event) {
        if (failure == null) {
            trace.add(event);
        }
    }

    void fail(Throwable cause) {
        failure = failure == null ? cause : failure;
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** One run in three dwells on tags against vacuum, or on compaction against restore. */
    private void chooseMix() {
        mix.addAll(Collections.nCopies(3, APPEND));
        switch (random.nextInt(6)) {
            case 0 -> Collections.addAll(mix, TAG, TAG, TAG, TAG, TAG, UNTAG_THEN_VACUUM, UNTAG_THEN_VACUUM, REPLACE);
            case 1 -> Collections.addAll(mix, APPEND, DELETE_THEN_COMPACT, RESTORE, RESTORE);
            default ->
                Stream.of(Actor.Operation.values())
                        .forEach(operation -> mix.addAll(
                                Collections.nCopies(List.of(0, 0, 1, 4).get(random.nextInt(4)), operation)));
        }
    }

    private void moveClock(Duration step) {
        clock.advance(step);
        latestTime = Collections.max(List.of(latestTime, clock.instant()));
    }
}
