package io.ticklake.engine.transactions;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.ticklake.Commit;
import io.ticklake.Meter;
import io.ticklake.Snapshot;
import io.ticklake.Table;
import io.ticklake.TickKey;
import io.ticklake.engine.LakeOptions;
import io.ticklake.engine.TickLake;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.Marks;
import io.ticklake.txlog.internal.TableLog;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Compares the stored table with the {@link Model}. It reads without faults, while every actor stands still. */
final class Auditor {
    private final Model model;
    private final ObjectStore store;
    private final LakeOptions options;
    private final Set<Long> expired = new HashSet<>();
    private final List<Snapshot> snapshots = new ArrayList<>();

    private Table table;
    private TableLog log;

    Auditor(Model model, ObjectStore store, LakeOptions options) {
        this.store = store;
        this.model = model;
        this.options = options;
        open();
        snapshots.add(table.snapshot());
    }

    /** Starts afresh on a folder that was put back, and whose versions the model has already been cut to. */
    void checkPutBack() {
        open();
        snapshots.subList((int) model.latest().number + 1, snapshots.size()).clear();
        expired.clear();
        checkRows(table.snapshot());
        checkKeptVersions();
    }

    private void open() {
        table = TickLake.open(store, options).table("t");
        log = TableLog.open(store, "t", options.clock(), new Meter()).orElseThrow();
    }

    void checkNewVersion() {
        Snapshot snapshot = table.snapshot();
        assertThat(snapshot.version()).isEqualTo(model.latest().number);
        snapshots.add(snapshot);
        checkRows(snapshot);
        assertThat(log.latest().marks().tags()).isEqualTo(model.latest().tags);
        checkKeptVersions();
    }

    /** After any commit or deletion: whatever the table still offers must be whole. */
    void checkKeptVersions() {
        Marks marks = log.latest().marks();
        Set<String> stored = store.list("t/", "", new Meter())
                .map(object -> store.locate(object.key()))
                .collect(Collectors.toSet());
        for (Snapshot snapshot : snapshots) {
            if (!marks.keeps(snapshot.version())) {
                expired.add(snapshot.version());
                assertThat(model.latest().mustKeep(snapshot.version()))
                        .as("version %d expired", snapshot.version())
                        .isFalse();
            } else {
                assertThat(expired.contains(snapshot.version()))
                        .as("version %d is offered again", snapshot.version())
                        .isFalse();
                // Its rows were right when it was committed, and files never change.
                assertThat(stored.containsAll(TableFixture.locations(snapshot)))
                        .as("version %d has all its files", snapshot.version())
                        .isTrue();
            }
        }
    }

    /** At the end, a table that has just been opened, and so depends on checkpoints, must give the same versions. */
    void checkReopened(Table reopened, long someVersion) {
        checkKeptVersions();
        assertThat(reopened.tags()).isEqualTo(model.latest().tags);
        checkTimes(reopened, someVersion);
        for (long version : List.of(model.latest().number, someVersion)) {
            if (log.known().marks().keeps(version)) {
                Snapshot again = reopened.at(version);
                assertThat(again.files()).isEqualTo(snapshots.get((int) version).files());
                checkRows(again);
            } else {
                assertThatThrownBy(() -> reopened.at(version))
                        .isInstanceOf(NotFoundException.class)
                        .hasMessageContaining("expired");
            }
        }
    }

    /** Whatever the writers' clocks said, times rise, and each leads back to its version. */
    private void checkTimes(Table reopened, long someVersion) {
        List<Instant> times = reopened.history().stream().map(Commit::time).toList();
        assertThat(times).as("commit times").isSorted().doesNotHaveDuplicates();
        Instant now = options.clock().instant();
        boolean ranAhead = times.get(times.size() - 1).isAfter(now.plusSeconds(60));
        if (ranAhead) {
            assertThat(reopened.at(now).version())
                    .as("the version of the present")
                    .isEqualTo(model.latest().number);
        }
        Instant time = times.get((int) someVersion);
        if (log.known().marks().keeps(someVersion)
                && !(ranAhead && Duration.between(time, now).abs().toSeconds() <= 60)) {
            assertThat(reopened.at(time).version())
                    .as("the version of %s", time)
                    .isEqualTo(someVersion);
        }
    }

    private void checkRows(Snapshot snapshot) {
        Model.Version expected = model.at(snapshot.version());
        List<Tick> rows;
        try {
            rows = Tick.replay(snapshot);
        } catch (TickLakeException e) {
            throw new AssertionError("Version " + snapshot.version() + " is offered but cannot be read", e);
        }
        assertThat(rows).as("the rows of version %d", snapshot.version()).isEqualTo(Tick.inReplayOrder(expected.rows));
        assertThat(snapshot.spec().schema().find(Actor.EXTRA_COLUMN).isPresent())
                .isEqualTo(expected.hasExtraColumn);
        TickKey key = snapshot.spec().key();
        assertThat(key == null ? null : key.onDuplicate()).isEqualTo(expected.rule);
    }
}
