package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Compaction;
import io.ticklake.Filter;
import io.ticklake.Lake;
import io.ticklake.Layout;
import io.ticklake.LiveWriter;
import io.ticklake.OnDuplicate;
import io.ticklake.RowAppender;
import io.ticklake.Table;
import io.ticklake.Transaction;
import io.ticklake.Vacuum;
import io.ticklake.engine.TickLake;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.StorageException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.LongStream;

/** A simulated process: it has a lake of its own, does one operation after another, and starts afresh after a crash. */
final class Actor implements Runnable {
    static final String EXTRA_COLUMN = "extra";

    enum Operation {
        APPEND,
        BATCH,
        STREAM,
        DELETE,
        REPLACE,
        COMPACT,
        TAG,
        UNTAG,
        RESTORE,
        ADD_COLUMN,
        VACUUM,
        READ,
        CLOCK_JUMP,
        WRONG_CLOCK,
        DEDUPE,
        RECORD,
        KILL,
        COPY_OR_PUT_BACK,
        // Routines of a few steps, which often fit within another actor's stall.
        DELETE_THEN_COMPACT,
        COMPACT_AROUND_A_GAP,
        UNTAG_THEN_VACUUM,
        WAIT_THEN_VACUUM
    }

    private final Simulation simulation;
    private final Model model;
    private final Random random;
    private FaultyStore store;
    private Lake lake;
    private Table table;
    private LiveWriter recorder;
    private int putBacksAtOpening;
    private Duration clockError = Duration.ZERO;

    Actor(Simulation simulation) {
        this.simulation = simulation;
        model = simulation.model;
        random = simulation.random;
    }

    @Override
    public void run() {
        for (Operation next = simulation.nextOperation(); next != null; next = simulation.nextOperation()) {
            try {
                // A reader may take a minute to notice that the folder was put back. A writer may not.
                if (table == null || (next == Operation.READ && putBacksAtOpening != simulation.putBacks)) {
                    restart();
                }
                perform(next);
            } catch (FaultyStore.Crash e) {
                die();
            } catch (StorageException
                    | UnknownOutcomeException
                    | ConflictException
                    | NotFoundException
                    | AlreadyExistsException e) {
                simulation.note(next + " ends in " + e.getClass().getSimpleName());
                if (e.getMessage().contains("put back from a copy. Open")) {
                    simulation.note("a writer on a lost version is refused");
                    simulation.check(
                            () -> assertThat(putBacksAtOpening).as("%s", e).isLessThan(simulation.putBacks));
                    die();
                }
            } catch (RuntimeException | Error e) {
                simulation.fail(e);
            }
            simulation.operationDone();
            simulation.scheduler.stall(0);
        }
        die();
    }

    private void restart() {
        die();
        store = new FaultyStore(simulation);
        lake = TickLake.open(store, simulation.options.clock(Clock.offset(simulation.options.clock(), clockError)));
        putBacksAtOpening = simulation.putBacks;
        table = lake.table("t");
    }

    /** Ends the process. Its store answers no more, so closing the lake only frees what the system would. */
    private void die() {
        if (lake != null) {
            store.crash();
            letGoOfRecorder();
            catchThrowable(lake::close);
        }
        lake = null;
        table = null;
    }

    private void perform(Operation operation) {
        switch (operation) {
            case APPEND -> append();
            case BATCH -> sendBatch();
            case STREAM -> sendStreamBatch();
            case DELETE -> correct(false);
            case REPLACE -> correct(true);
            case COMPACT -> compact();
            case TAG -> tag();
            case UNTAG -> untag();
            case RESTORE -> restore();
            case ADD_COLUMN ->
                commit(
                        "add a column",
                        next -> next.hasExtraColumn = true,
                        () -> table.addColumn(EXTRA_COLUMN, ColumnType.INT8));
            case VACUUM -> vacuum(List.of(0, 0, 0, 2, 168, 9000).get(random.nextInt(6)));
            case READ -> read();
            case CLOCK_JUMP -> simulation.jumpClock(List.of(100, 200, 3, -3).get(random.nextInt(4)));
            case WRONG_CLOCK -> {
                clockError = clockError.isZero() ? simulation.skew : Duration.ZERO;
                simulation.note("a clock is off by " + clockError);
                simulation.clockWasWrong = true;
                simulation.clockWasBehind |= clockError.isNegative();
                die();
            }
            case DEDUPE -> {
                OnDuplicate rule = OnDuplicate.values()[random.nextInt(2)];
                commit("dedupe by " + rule, next -> next.dedupe(rule), () -> table.dedupe(List.of("id"), rule));
            }
            case RECORD -> record();
            case KILL -> kill();
            case COPY_OR_PUT_BACK -> simulation.copyOrPutBack();
            case DELETE_THEN_COMPACT -> {
                correct(false);
                compact();
            }
            case COMPACT_AROUND_A_GAP -> compactAroundAGap();
            case UNTAG_THEN_VACUUM -> {
                untag();
                vacuum(0);
            }
            case WAIT_THEN_VACUUM -> {
                simulation.jumpClock(100);
                vacuum(random.nextBoolean() ? 168 : 9000);
            }
        }
    }

    /** Returns the id of its first tick. */
    private long append() {
        List<Tick> ticks = simulation.newTicks(-1);
        Consumer<RowAppender> rows = simulation.rowsOf(ticks);
        long disruptions = simulation.disruptions;
        try {
            Commit commit = commit("append " + ticks.get(0).id(), next -> next.write(ticks), () -> table.append(rows));
            if (clockError.isZero() && !simulation.clockWasBehind && simulation.skew.toDays() > 300) {
                assertThat(commit.time())
                        .as("the time of a commit by a right clock")
                        .isBefore(simulation.latestTime.plusSeconds(60));
            }
            return ticks.get(0).id();
        } catch (ConflictException e) {
            boolean excused = simulation.specEverChanged()
                    || disruptions != simulation.disruptions
                    || (simulation.clockWasWrong && e.getMessage().contains("a vacuum has taken"));
            assertThat(excused).as("an append met %s", e).isTrue();
            throw e;
        }
    }

    /** Writes to this process's live writer, which it first starts if the name is free. */
    private void record() {
        Recorders recorders = simulation.recorders;
        if (recorder == null) {
            recorders.noteDeletedFiles();
            recorder = table.liveWriter(Recorders.NAME, Duration.ofDays(1), 100_000);
            assertThat(recorders.holder).as("the other writer of this name").isNull();
            recorders.holder = this;
            recorders.noteDeletedFiles();
        }
        for (int writes = 1 + random.nextInt(3); writes > 0; writes--) {
            List<Tick> ticks = simulation.newTicks(-1);
            // The model's ticks lack that column, by which a replacement would differ.
            boolean setsExtra = !simulation.resends
                    && random.nextBoolean()
                    && table.snapshot().spec().schema().find(EXTRA_COLUMN).isPresent();
            try {
                recorder.write(Tick.rows(ticks).andThen(rows -> {
                    if (setsExtra) {
                        rows.set(EXTRA_COLUMN, 1);
                    }
                }));
                recorders.accept(ticks, setsExtra);
                simulation.note("records " + ticks.size() + " ticks from "
                        + ticks.get(0).id());
            } catch (AlreadyExistsException e) {
                throw new AssertionError("The only recorder was refused", e);
            }
        }
        int then = random.nextInt(4);
        if (then == 0) {
            LiveWriter closing = recorder;
            letGoOfRecorder();
            closing.close();
        } else if (then == 1) {
            recorder.flush();
            recorders.checkFlushed();
        }
    }

    private void kill() {
        simulation.note("a process is killed");
        if (recorder != null && random.nextBoolean()) {
            simulation.note("a write is torn");
            // A long write is several records, of which the first ones stay whole.
            int rows = random.nextBoolean() ? 1 : 5000;
            recorder.write(
                    Tick.rows(Collections.nCopies(rows, simulation.newTicks(-1).get(0))));
            simulation.recorders.tearLastWrite(1 + random.nextInt(60));
        }
        die();
    }

    private void letGoOfRecorder() {
        if (recorder != null) {
            simulation.recorders.holder = null;
        }
        recorder = null;
    }

    private void sendBatch() {
        String id = "b" + random.nextInt(3);
        sendOnce(id, transaction -> transaction.batchId(id));
    }

    private void sendStreamBatch() {
        long landed = model.latest().batches.keySet().stream()
                .filter(name -> name.startsWith("feed"))
                .count();
        long number = Math.max(1, landed + random.nextInt(3));
        sendOnce("feed" + number, transaction -> transaction.streamBatch("feed", number));
    }

    /** Sends a batch: mostly with the rows that it has landed with, if it has. */
    private void sendOnce(String name, UnaryOperator<Transaction> identify) {
        List<Tick> landed = model.latest().batchRows.get(name);
        List<Tick> ticks = landed != null && random.nextInt(4) > 0 ? landed : simulation.newTicks(-1);
        try {
            Commit commit = commit(
                    "send " + name,
                    next -> {
                        assertThat(next.batches.put(name, next.number))
                                .as("%s landed before", name)
                                .isNull();
                        next.batchRows.put(name, ticks);
                        next.write(ticks);
                    },
                    () -> {
                        try (Transaction transaction = identify.apply(table.begin())) {
                            Tick.rows(ticks).accept(transaction.appender());
                            return transaction.commit();
                        }
                    });
            assertThat(model.latest().batches.get(name))
                    .as("the version that took %s", name)
                    .isEqualTo(commit.version());
            assertThat(model.latest().batchRows.get(name))
                    .as("the rows of %s", name)
                    .isEqualTo(ticks);
        } catch (ConflictException e) {
            if (e.getMessage().contains("other rows") && !simulation.specEverChanged()) {
                assertThat(model.latest().batchRows.get(name)).as("%s", e).isNotEqualTo(ticks);
            }
            throw e;
        }
    }

    /** Deletes one write, one size or one day; perhaps after a write of its own, and perhaps replacing the rows. */
    private void correct(boolean replace) {
        int kind = replace ? 1 + random.nextInt(2) : Math.max(0, random.nextInt(5) - 2);
        List<Tick> live = model.latest().rows;
        long write = live.isEmpty() ? 0 : live.get(random.nextInt(live.size())).id() / Simulation.IDS_PER_WRITE;
        Filter filter = List.of(
                        Filter.between("id", write * Simulation.IDS_PER_WRITE, (write + 1) * Simulation.IDS_PER_WRITE),
                        Filter.equal("size", 1),
                        Tick.onDay(0))
                .get(kind);
        java.util.function.Predicate<Tick> matches = tick -> kind == 0
                ? tick.id() / Simulation.IDS_PER_WRITE == write
                : kind == 1 ? tick.size() == 1 : tick.isOnDay(0);
        List<Tick> before = random.nextInt(4) == 0 ? simulation.newTicks(-1) : List.of();
        List<Tick> after = replace
                ? simulation.newTicks(kind == 1 ? 1 : -1).stream()
                        .filter(matches)
                        .toList()
                : List.of();
        commit(
                (replace ? "replace " : "delete ") + filter,
                next -> {
                    next.write(before);
                    next.rows.removeIf(matches);
                    next.write(after);
                    simulation.beforeLastDelete = next.number - 1;
                },
                () -> {
                    try (Transaction transaction = table.begin()) {
                        if (!before.isEmpty()) {
                            Tick.rows(before).accept(transaction.appender());
                        }
                        if (replace) {
                            Tick.rows(after).accept(transaction.replace(filter));
                        } else {
                            transaction.delete(filter);
                        }
                        return transaction.commit();
                    }
                });
    }

    private void compact() {
        Compaction options = switch (random.nextInt(6)) {
            case 0 -> Compaction.DEFAULTS.layout(Layout.values()[random.nextInt(3)]);
            case 1 -> Compaction.DEFAULTS.dates(Tick.FIRST_DAY).targetFileBytes(3000);
            default -> Compaction.DEFAULTS.targetFileBytes(1 << 30);
        };
        attempt("compact", next -> {}, () -> table.compact(options));
    }

    /** Deletes the middle one of three writes, and merges the others while another process may bring it back. */
    private void compactAroundAGap() {
        append();
        long first = append();
        append();
        long end = first + Simulation.IDS_PER_WRITE;
        commit(
                "delete the write " + first,
                next -> {
                    next.rows.removeIf(tick -> tick.id() >= first && tick.id() < end);
                    simulation.beforeLastDelete = next.number - 1;
                },
                () -> table.delete(Filter.between("id", first, end)));
        store.beforeNextCommit(() -> {
            simulation.urge(Operation.RESTORE);
            simulation.scheduler.stall(3);
        });
        compact();
    }

    private void tag() {
        String name = "tag" + random.nextInt(3);
        long version = someVersion();
        attempt(
                "tag " + version + " as " + name,
                next -> assertThat(next.tags.put(name, version))
                        .as("%s was moved", name)
                        .isNull(),
                () -> table.at(version).tag(name));
    }

    private void untag() {
        String name = model.latest().tags.keySet().stream().findFirst().orElse("tag0");
        attempt("untag " + name, next -> next.tags.remove(name), () -> table.untag(name));
    }

    private void restore() {
        long version = random.nextBoolean() ? simulation.beforeLastDelete : someVersion();
        commit(
                "restore " + version,
                next -> {
                    next.rows.clear();
                    next.rows.addAll(model.at(version).rows);
                    next.hasExtraColumn = model.at(version).hasExtraColumn;
                    next.rule = model.at(version).rule;
                },
                () -> table.restore(version));
    }

    private void vacuum(int retentionHours) {
        Duration retention = Duration.ofHours(retentionHours);
        Duration ahead = clockError.isNegative() ? Duration.ZERO : clockError;
        attempt(
                "vacuum " + retention,
                next -> next.mayExpireBelow = Math.max(
                        next.mayExpireBelow,
                        retention.isZero()
                                ? next.number - 1
                                : model.versionAt(simulation
                                        .latestTime
                                        .plus(ahead)
                                        .plusSeconds(1)
                                        .minus(retention))),
                () -> table.vacuum(Vacuum.DEFAULTS.retention(retention).forced(true)));
    }

    private void read() {
        long newest = model.latest().number;
        long version = random.nextBoolean() ? newest : someVersion();
        simulation.note("read " + version);
        try {
            assertThat(Tick.replay(table.at(version)))
                    .as("a reader of version %d", version)
                    .isEqualTo(Tick.inReplayOrder(model.at(version).rows));
        } catch (NotFoundException e) {
            assertThat(LongStream.rangeClosed(newest, model.latest().number)
                            .allMatch(at -> model.at(at).mustKeep(version)))
                    .as("a reader of version %d met %s", version, e)
                    .isFalse();
        }
    }

    /** A tagged version, or a recent one. */
    private long someVersion() {
        List<Long> tagged = List.copyOf(model.latest().tags.values());
        return !tagged.isEmpty() && random.nextBoolean()
                ? tagged.get(random.nextInt(tagged.size()))
                : Math.max(0, model.latest().number - random.nextInt(5));
    }

    /** Runs an operation whose answer must name the version that it took, unless it was a repeat. */
    private Commit commit(String name, Consumer<Model.Version> effect, Supplier<Commit> operation) {
        Model.Intent intent = announce(name, effect);
        Commit commit;
        try {
            commit = operation.get();
        } catch (TickLakeException e) {
            intent.deniedByEngine = !(e instanceof UnknownOutcomeException);
            assertThat(intent.deniedByEngine && intent.landedAt >= 0)
                    .as("%s landed, yet ended in %s", name, e)
                    .isFalse();
            throw e;
        }
        intent.deniedByEngine = commit.repeat();
        assertThat(intent.landedAt).as("where %s landed", name).isEqualTo(commit.repeat() ? -1 : commit.version());
        return commit;
    }

    private void attempt(String name, Consumer<Model.Version> effect, Runnable operation) {
        announce(name, effect);
        operation.run();
    }

    private Model.Intent announce(String name, Consumer<Model.Version> effect) {
        Model.Intent intent = new Model.Intent(name, effect);
        simulation.note("begins to " + name);
        store.announce(intent);
        return intent;
    }
}
