package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.Commit;
import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.codec.SpecCodec;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;

/** One table's log. Thread-safe. */
public final class TableLog {
    private static final int MAX_ATTEMPTS = 1000;

    private final LogFolder folder;
    private final Clock clock;
    private final LogReader reader;
    private final Timeline timeline;
    private final AtomicReference<LogState> newest;

    private TableLog(LogFolder folder, Clock clock, LogState state) {
        this.folder = folder;
        this.clock = clock;
        reader = new LogReader(folder);
        timeline = new Timeline(folder);
        newest = new AtomicReference<>(state);
    }

    /**
     * Commits version 0 of an empty table in the folder {@code tableKey}.
     *
     * @throws AlreadyExistsException if there is a table already
     */
    public static TableLog create(ObjectStore store, String tableKey, TableSpec spec, Clock clock, Meter meter) {
        LogFolder folder = new LogFolder(store, tableKey, meter);
        long now = clock.millis();
        List<Action> actions = List.of(
                new CommitInfo(
                        now,
                        "CREATE TABLE",
                        Map.of(),
                        Map.of(),
                        "",
                        UUID.randomUUID().toString(),
                        true,
                        List.of()),
                Protocol.BASIC,
                SpecCodec.encode(spec, now));
        StateBuilder builder = new StateBuilder(folder.location(), null);
        actions.forEach(builder::apply);
        LogState state = builder.build(0, now);
        // Version 0 is free again in a log that another engine has cleaned up, so the put alone would not tell.
        if (folder.first(0).isPresent() || !CommitPut.wins(folder, 0, Action.printLines(actions))) {
            throw new AlreadyExistsException(
                    "There is a table at " + folder.location() + " already; open it, or choose another name");
        }
        return new TableLog(folder, clock, state);
    }

    /** Reads the latest version of the Delta table in the folder {@code tableKey}, if there is one. */
    public static Optional<TableLog> open(ObjectStore store, String tableKey, Clock clock, Meter meter) {
        LogFolder folder = new LogFolder(store, tableKey, meter);
        return new LogReader(folder).latest().map(state -> new TableLog(folder, clock, state));
    }

    /** The latest state. It reads only the commits that are new, and costs one request if there is none. */
    public LogState latest() {
        return remember(reader.refresh(known()));
    }

    /** The newest state seen so far, at no request. */
    public LogState known() {
        return requireNonNull(newest.get());
    }

    /** The state at a version, or a {@link NotFoundException} that says which versions there are. */
    public LogState at(long version) {
        LogState latest = latest();
        if (version < 0 || version > latest.version()) {
            throw new NotFoundException("Table " + folder.location() + " has no version " + version + "; its latest is "
                    + latest.version());
        }
        return version == latest.version() ? latest : reader.at(version);
    }

    /** The last state committed at or before an instant. */
    public LogState at(Instant time) {
        long oldest = timeline.oldestCommit();
        return at(timeline.versionAt(time, oldest, latest())
                .orElseThrow(() -> new NotFoundException(
                        "Table " + folder.location() + " has no version as old as " + time + "; its first is from "
                                + folder.commit(oldest).toCommit().time())));
    }

    /** Every commit, oldest first. */
    public List<Commit> history() {
        return timeline.history(latest());
    }

    /**
     * Commits new files that were written for {@code base}. Pending arrival keys get the version that is won.
     *
     * @throws UnknownOutcomeException if the commit may yet land; after any other error it cannot
     */
    public Commit append(LogState base, List<FileEntry> files, String message) {
        LogState current = known();
        Backoff backoff = new Backoff();
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            current.definition().requireWritable();
            if (!current.spec().equals(base.spec())) {
                throw new ConflictException(
                        "The schema of " + folder.location() + " changed during the write; write again");
            }
            long version = current.version() + 1;
            long now = Math.max(clock.millis(), current.timeMillis() + 1);
            List<Action> actions = new ArrayList<>();
            actions.add(new CommitInfo(
                    now,
                    "WRITE",
                    Map.of("mode", "Append"),
                    Map.of(),
                    message,
                    UUID.randomUUID().toString(),
                    true,
                    List.of()));
            for (FileEntry file : files) {
                actions.add(current.definition().files().encode(file, version, true));
            }
            StateBuilder next = new StateBuilder(folder.location(), current);
            actions.forEach(next::apply);
            if (CommitPut.wins(folder, version, Action.printLines(actions))) {
                remember(next.build(version, now));
                return new LogEntry(version, now, actions).toCommit();
            }
            backoff.pause();
            current = latest();
        }
        throw new ConflictException(
                "Other writers won " + MAX_ATTEMPTS + " races in a row for " + folder.location() + "; write again");
    }

    private LogState remember(LogState state) {
        return newest.accumulateAndGet(state, (old, next) -> next.version() > old.version() ? next : old);
    }
}
