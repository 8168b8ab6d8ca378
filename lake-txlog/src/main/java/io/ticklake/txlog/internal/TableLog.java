package io.ticklake.txlog.internal;

import io.ticklake.ColumnType;
import io.ticklake.Commit;
import io.ticklake.Meter;
import io.ticklake.Vacuum;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.ConflictException;
import io.ticklake.error.NotFoundException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.internal.FileEntry;
import io.ticklake.store.ObjectStore;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.Remarks;
import io.ticklake.txlog.internal.action.RemoveFile;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One table's log. Thread-safe.
 *
 * <p>Whatever commits retries a lost race by itself. It throws {@link UnknownOutcomeException} if the commit may yet
 * land; after any other {@link TickLakeException} it cannot.
 */
public final class TableLog {
    /** The sub-folder of a table for what is TickLake's alone. Other engines' vacuums leave it be. */
    public static final String PRIVATE_FOLDER = "_ticklake/";

    private final LogFolder folder;
    private final Clock clock;
    private final LogReader reader;
    private final LogHead head;
    private final Committer committer;
    private final RestoreSearch restores;

    /** The old version read last: a backtest asks for the same one again and again. */
    private volatile @Nullable LogState recent;

    TableLog(LogFolder folder, Clock clock, LogHead head, Committer committer) {
        this.folder = folder;
        this.clock = clock;
        this.head = head;
        this.committer = committer;
        reader = new LogReader(folder);
        restores = new RestoreSearch(folder);
    }

    /** Opens a table as {@link TableLogs#open} does, with no work in the background. */
    public static Optional<TableLog> open(ObjectStore store, String tableKey, Clock clock, Meter meter) {
        return new TableLogs(store, clock, meter, Runnable::run).open(tableKey);
    }

    /** The latest state. It reads only the commits that are new, and costs one request if there is none. */
    public LogState latest() {
        return head.latest();
    }

    /** The latest state, after a check that the log is still the one that we have been reading. */
    public LogState latestConfirmed() {
        head.doubt();
        return head.latest();
    }

    /** The newest state seen so far, at no request. */
    public LogState known() {
        return head.known();
    }

    /** The newest state seen so far, for a write. What forbids writing may have been switched off since, so it looks. */
    public LogState knownWritable() {
        LogState state = known().definition().isWritable() ? known() : latest();
        state.requireWritable();
        return state;
    }

    /** As {@link #known}, but a damaged commit after that state neither fails it nor costs a request. */
    public LogState lastSound() {
        return head.lastSound();
    }

    /** The state at a version. If there is none, or it has expired, a {@link NotFoundException} says which there are. */
    public LogState at(long version) {
        LogState readable = head.latestReadable();
        return at(version, version <= readable.version() ? readable : known());
    }

    /** The last state committed at or before an instant. */
    public LogState at(Instant time) {
        LogState readable = head.latestReadable();
        LogState latest = readable.time().isAfter(time) ? readable : known();
        Instant now = clock.instant();
        if (Duration.between(time, now).abs().compareTo(CommitTimes.TOLERANCE) <= 0
                && latest.time().isAfter(now.plus(CommitTimes.TOLERANCE))) {
            // What we can see has been committed by now, whatever its writer's clock said.
            return known();
        }
        CommitTimes times = new CommitTimes(folder, latest);
        long oldest = Math.min(folder.oldestCommit(), latest.version());
        long version = times.versionAt(time, oldest)
                .orElseThrow(() -> new NotFoundException("Table " + folder.location() + " has no version as old as "
                        + time + "; its first is from " + times.timeOf(oldest)));
        return at(version, latest);
    }

    /** The state that a tag pins. */
    public LogState at(String tag) {
        LogState readable = head.latestReadable();
        // Moving a tag takes two commits, so one damaged commit cannot hide that.
        boolean mayHaveMoved = head.damage().isPresent()
                && (!readable.marks().tags().containsKey(tag)
                        || folder.first(readable.version() + 2).isPresent());
        LogState latest = mayHaveMoved ? known() : readable;
        return at(latest.taggedVersion(tag), latest);
    }

    /** The state at a version, from which to step on. Its files may be gone. */
    public LogState atEvenIfExpired(long version) {
        LogState latest = latest();
        return version >= 0 && version < latest.version() ? reader.at(version) : at(version, latest);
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
    public record Step(Commit commit, LogState state, boolean addsRows, boolean removesRows) {
        /** Whether a file that it added holds new rows. Those that a delete copied, or a restore brought back, keep their first key. */
        public boolean addsNewRowsIn(FileEntry file) {
            return file.arrival() == null ? !removesRows : file.arrival().version() == state.version();
        }
    }

    /** The commit that follows a state, or the first if that is null; empty if there is none yet. */
    public Optional<Step> stepFrom(@Nullable LogState state) {
        long version = state == null ? 0 : state.version() + 1;
        long knownVersion = known().version();
        Optional<LogEntry> next = folder.findCommit(version);
        if (next.isEmpty()) {
            head.confirmIfDue();
            if (version <= knownVersion) {
                head.confirmed();
                throw new NotFoundException("The log of " + folder.location() + " no longer holds version " + version);
            }
            return Optional.empty();
        }
        LogEntry entry = next.get();
        if (state != null && !entry.follows(state)) {
            head.confirmed();
        }
        LogState after = new StateBuilder(folder, state).apply(entry).build();
        // The head is what notices a log that has been replaced, so it must not lag.
        head.advanceTo(after);
        return Optional.of(new Step(
                entry.toCommit(
                        new CommitTimes(folder, known()).millisOf(version, entry.timeMillis()), /* repeat= */ false),
                after,
                entry.all(AddFile.class).anyMatch(AddFile::dataChange),
                entry.all(RemoveFile.class).anyMatch(RemoveFile::dataChange)));
    }

    /** The last {@code count} commits up to a version that has been seen. */
    public History history(long lastVersion, long count) {
        return new History(folder, head.latestReadable(), lastVersion, count);
    }

    /**
     * Commits a change, or finds that it is a {@link Commit#repeat() repeat}.
     *
     * @throws ConflictException if one of the {@link ConflictRules} objects
     */
    public Commit commit(Change change) {
        if (change.identity.objection(known()).isPresent()) {
            // A stream's earlier batches may have come from another process.
            latest();
        }
        return committer
                .commit((current, timeMillis) -> {
                    Optional<Operation.Draft> draft = change.plan(current, timeMillis, clock.instant());
                    draft.ifPresent(unused -> Orphans.requireSpared(change, current, folder));
                    return draft;
                })
                .map(won -> won.entry().toCommit())
                .orElseGet(() -> new Repeats(folder, known()).answer(change.identity, change.digest));
    }

    /** Pins a version under a name. Doing the same again changes nothing. */
    public void tag(String name, long version, Map<String, String> metadata) {
        Operation tag = Operations.tag(name, version, Remarks.NONE.withMetadata(metadata));
        requireFiles(at(version).livePaths(), version, "tag");
        if (committer.commit(tag).isEmpty() && !metadata.isEmpty() && !metadata.equals(tagMetadata(name))) {
            throw new AlreadyExistsException("Tag '" + name + "' of " + folder.location()
                    + " exists with other metadata; untag it first, or choose another name");
        }
    }

    /** The metadata that a tag was made with. */
    public Map<String, String> tagMetadata(String name) {
        LogState latest = latest();
        latest.taggedVersion(name);
        OptionalLong version = latest.marks().tagCommit(name);
        return version.isEmpty()
                ? Map.of()
                : folder.commit(version.getAsLong()).toCommit().metadata();
    }

    public void untag(String name) {
        commitOnLatest(Operations.untag(name));
    }

    public Commit addColumn(String name, ColumnType type) {
        return commitOnLatest(Operations.addColumn(name, type));
    }

    public Commit setRetention(Duration retention) {
        return commitOnLatest(Operations.setRetention(retention));
    }

    /** Commits a version with the files and the schema of an older one. */
    public Commit restore(long version) {
        LogState target = at(version);
        requireFiles(target.pathsOf(target.filesNotIn(known()).stream().map(target::actionOf)), version, "restore");
        return commitOnLatest(Operations.restore(target));
    }

    /** Deletes the table, unless anything has been committed since it was created, and says whether it did. */
    public boolean dropIfUnwritten() {
        Optional<Committer.Won> drop = committer.commit((current, timeMillis) ->
                current.version() == 0 ? Operations.drop().plan(current, timeMillis) : Optional.empty());
        drop.ifPresent(won -> new Dropper(folder, committer).run(won.state()));
        return drop.isPresent();
    }

    /** Tells which batches a restore has undone. */
    public RestoreSearch restores() {
        return restores;
    }

    /** Expires old versions and deletes the files that no other needs. */
    public Vacuum.Report vacuum(Vacuum options) {
        return new Sweeper(folder, head, committer, clock).run(options, /* onlyIfDue= */ false);
    }

    /** A vacuum by the table's own retention, which commits nothing if it has nothing to delete. */
    public Vacuum.Report vacuumIfDue() {
        return new Sweeper(folder, head, committer, clock).run(Vacuum.DEFAULTS, /* onlyIfDue= */ true);
    }

    /** What is stored beyond the files of the latest state, and why. It changes nothing. */
    public Holdings holdings(LogState latest) {
        return new Sweeper(folder, head, committer, clock).survey(latest);
    }

    /** Checks every commit, and finds the data files that should be there. */
    public Audit audit() {
        head.doubt();
        LogState readable = head.latestReadable();
        return Audit.of(folder, readable, head.damage());
    }

    LogFolder folder() {
        return folder;
    }

    /** Another engine's vacuum does not move our horizon, so only the store can say that a version's files are there. */
    private void requireFiles(Collection<String> paths, long version, String verb) {
        Set<String> stored = paths.isEmpty() ? Set.of() : folder.listData(paths).keySet();
        for (String path : paths) {
            if (!stored.contains(path)) {
                latestConfirmed().requireKept(version);
                throw new NotFoundException("Cannot " + verb + " version " + version + ": its file "
                        + folder.store().locate(folder.key(path))
                        + " is gone. Put it back from a copy of the table, or choose another version");
            }
        }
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
        return state.atTime(new CommitTimes(folder, latest).millisOf(version, state.timeMillis()));
    }
}
