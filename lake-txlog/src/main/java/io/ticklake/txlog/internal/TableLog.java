package io.ticklake.txlog.internal;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Meter;
import io.ticklake.TableSpec;
import io.ticklake.Vacuum;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.CommitText;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.action.RemoveFile;
import io.ticklake.txlog.internal.codec.SpecCodec;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One table's log. Thread-safe.
 *
 * <p>Whatever commits retries a lost race by itself. It throws {@link UnknownOutcomeException} if the commit may yet
 * land; after any other {@link TickLakeException} it cannot.
 */
public final class TableLog {
    private final LogFolder folder;
    private final Clock clock;
    private final LogReader reader;
    private final Timeline timeline;
    private final LogHead head;
    private final Committer committer;

    /** The old version read last: a backtest asks for the same one again and again. */
    private volatile @Nullable LogState recent;

    private TableLog(LogFolder folder, Clock clock, LogState state) {
        this.folder = folder;
        this.clock = clock;
        reader = new LogReader(folder);
        timeline = new Timeline(folder);
        head = new LogHead(folder, clock, state);
        committer = new Committer(folder, head, clock);
    }

    /**
     * Commits version 0 of an empty table in the folder {@code tableKey}.
     *
     * @throws AlreadyExistsException if there is a table already
     */
    public static TableLog create(ObjectStore store, String tableKey, TableSpec spec, Clock clock, Meter meter) {
        LogFolder folder = new LogFolder(store, tableKey, meter);
        long now = clock.millis();
        List<Action> definition = List.of(Protocol.BASIC, SpecCodec.encode(spec, now));
        List<Action> actions =
                new Operation.Draft("CREATE TABLE", Map.of(), Map.of(), "", List.of(), definition).seal(now);
        LogState state = new StateBuilder(folder.location(), null)
                .apply(new LogEntry(0, now, actions))
                .build();
        // Version 0 is free again in a log that another engine has cleaned up, so the put alone would not tell.
        if (folder.first(0).isPresent() || !CommitPut.wins(folder, 0, CommitText.print(actions))) {
            throw new AlreadyExistsException(
                    "There is a table at " + folder.location() + " already; open it, or choose another name");
        }
        return new TableLog(folder, clock, state);
    }

    /** Reads the latest version of the Delta table in the folder {@code tableKey}, if there is one. */
    public static Optional<TableLog> open(ObjectStore store, String tableKey, Clock clock, Meter meter) {
        LogFolder folder = new LogFolder(store, tableKey, meter);
        return new LogReader(folder).open().map(state -> new TableLog(folder, clock, state));
    }

    /** The latest state. It reads only the commits that are new, and costs one request if there is none. */
    public LogState latest() {
        return head.latest();
    }

    /** The newest state seen so far, at no request. */
    public LogState known() {
        return head.known();
    }

    /** The state at a version. If there is none, or it has expired, a {@link NotFoundException} says which there are. */
    public LogState at(long version) {
        return at(version, latest());
    }

    /** The last state committed at or before an instant. */
    public LogState at(Instant time) {
        LogState latest = latest();
        long oldest = Math.min(timeline.oldestCommit(), latest.version());
        long version = timeline.versionAt(time, oldest, latest)
                .orElseThrow(() -> new NotFoundException(
                        "Table " + folder.location() + " has no version as old as " + time + "; its first is from "
                                + folder.commit(oldest).toCommit().time()));
        return at(version, latest);
    }

    /** The state that a tag pins. */
    public LogState at(String tag) {
        LogState latest = latest();
        return at(latest.taggedVersion(tag), latest);
    }

    /** The state from which to step to a version, or null for the first. It may itself be the last that has expired. */
    public @Nullable LogState before(long version) {
        if (version == 0) {
            return null;
        }
        LogState latest = latest();
        if (version != latest.version() + 1) {
            latest.requireKept(version);
        }
        return version > latest.version() ? latest : reader.at(version - 1);
    }

    /** One commit, the state that it made, and whether it added or removed files as a change of rows. */
    public record Step(Commit commit, LogState state, boolean addsRows, boolean removesRows) {}

    /** The commit that follows a state, or the first if that is null; empty if there is none yet. */
    public Optional<Step> stepFrom(@Nullable LogState state) {
        long version = state == null ? 0 : state.version() + 1;
        Optional<LogEntry> next = folder.findCommit(version);
        if (next.isEmpty() && version <= known().version()) {
            throw new NotFoundException("The log of " + folder.location() + " no longer holds version " + version);
        }
        return next.map(entry -> new Step(
                entry.toCommit(),
                new StateBuilder(folder.location(), state).apply(entry).build(),
                entry.all(AddFile.class).anyMatch(AddFile::dataChange),
                entry.all(RemoveFile.class).anyMatch(RemoveFile::dataChange)));
    }

    /** Every commit, oldest first. */
    public List<Commit> history() {
        return timeline.history(latest());
    }

    /**
     * Commits a change, or finds that it is a {@link Commit#repeat() repeat}.
     *
     * @throws ConflictException if one of the {@link ConflictRules} objects
     */
    public Commit commit(Change change) {
        if (change.identity.isEarlyIn(known())) {
            // The stream's earlier batches may have come from another process.
            latest();
        }
        return committer
                .commit((current, timeMillis) -> change.plan(current, timeMillis, clock.instant()))
                .map(won -> won.entry().toCommit())
                .orElseGet(() -> repeatOf(change.identity));
    }

    /** The commit that took a batch which has {@link BatchIdentity#landedIn landed}; of several ids, the last. */
    public Commit repeatOf(BatchIdentity batch) {
        long version = timeline.versionThatTook(batch, known());
        return folder.findCommit(version)
                .orElseGet(() -> new LogEntry(version, 0, List.of()))
                .toCommit(/* repeat= */ true);
    }

    /** Pins a version under a name. Doing the same again changes nothing. */
    public void tag(String name, long version) {
        Operation tag = Operations.tag(name, version);
        latest();
        committer.commit(tag);
    }

    public void untag(String name) {
        commitOnLatest(Operations.untag(name));
    }

    public Commit addColumn(String name, ColumnType type) {
        return commitOnLatest(Operations.addColumn(name, type));
    }

    /** Commits a version with the files and the schema of an older one. */
    public Commit restore(long version) {
        LogState target = at(version);
        // Another engine's vacuum does not move our horizon, so only the store can say that the files are there.
        List<FileEntry> returning = target.filesNotIn(known());
        Set<String> stored = returning.isEmpty() ? Set.of() : folder.listTable().keySet();
        for (FileEntry file : returning) {
            if (!stored.contains(file.path())) {
                latest().requireKept(version);
                throw new NotFoundException("Cannot restore version " + version + ": its file "
                        + folder.store().locate(folder.key(file.path())) + " is gone");
            }
        }
        return commitOnLatest(Operations.restore(target));
    }

    /** Expires old versions and deletes the files that no other needs. */
    public Vacuum.Report vacuum(Vacuum options) {
        return new Sweeper(folder, head, committer, clock).run(options);
    }

    /** Checks every commit, and finds the data files that should be there. */
    public Audit audit() {
        return Audit.of(folder, latest());
    }

    private Commit commitOnLatest(Operation operation) {
        latest();
        return committer.commit(operation).orElseThrow().entry().toCommit();
    }

    private LogState at(long version, LogState latest) {
        latest.requireKept(version);
        if (version == latest.version()) {
            return latest;
        }
        LogState state = recent;
        if (state == null || state.version() != version) {
            state = reader.at(version);
            recent = state;
        }
        return state;
    }
}
