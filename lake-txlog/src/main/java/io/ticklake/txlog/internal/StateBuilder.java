package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.action.RemoveFile;
import io.ticklake.txlog.internal.action.Txn;
import io.ticklake.txlog.internal.codec.FileCodec;
import io.ticklake.txlog.internal.codec.UriPaths;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies actions, oldest first. These are all the rules of log replay: the last protocol and the last metadata hold, as
 * does the last txn of each id, and a file is live if its last action is an add. A file is a path together with a deletion
 * vector, so a remove that names another vector leaves it live. The actions of one commit or checkpoint have no order.
 *
 * <p>The collections of the state that it starts from are shared until an action changes them.
 */
final class StateBuilder {
    private final LogFolder folder;
    private final String location;
    private final UriPaths paths;
    private final @Nullable LogState start;
    private @Nullable Protocol protocol;
    private @Nullable Metadata metadata;
    private Map<String, LiveFile> live = new LinkedHashMap<>();
    private Map<FileId, RemoveFile> tombstones = new LinkedHashMap<>();
    private NavigableMap<String, Txn> txns = new TreeMap<>();
    private long version = -1;
    private long timeMillis;
    private @Nullable String commitId;

    private boolean ownsLive;
    private boolean ownsTombstones;
    private boolean ownsTxns;

    StateBuilder(LogFolder folder, @Nullable LogState start) {
        this.folder = folder;
        this.location = folder.location();
        this.paths = new UriPaths(location);
        this.start = start;
        if (start != null) {
            version = start.version();
            timeMillis = start.timeMillis();
            commitId = start.commitId();
            protocol = start.definition().protocol();
            metadata = start.definition().metadata();
            live = start.live();
            tombstones = start.tombstones();
            txns = start.marks().actions();
        }
    }

    /** The version that has been reached; -1 at the start of the log. */
    long version() {
        return version;
    }

    /** Refuses a commit that was made on another version of its predecessor. */
    StateBuilder apply(LogEntry commit) {
        String parent = commit.parent();
        if (commit.version() == version + 1 && parent != null && commitId != null && !parent.equals(commitId)) {
            throw DamagedCommit.error(
                    commit.version(),
                    folder.store().locate(folder.commitKey(commit.version()))
                            + " does not belong in this log: it follows another version " + version
                            + " than the one that is there",
                    null);
        }
        moveTo(commit.version(), commit.timeMillis(), commit.id());
        // Removes go first, so that their place among the lines cannot matter.
        commit.all(RemoveFile.class).forEach(this::remove);
        commit.actions().stream()
                .filter(action -> !(action instanceof RemoveFile))
                .forEach(this::apply);
        return this;
    }

    /** Applies one action of the version that was {@link #moveTo declared}. */
    void apply(Action action) {
        if (action instanceof AddFile add) {
            String path = paths.decode(add.path());
            LiveFile file = new LiveFile(path, add);
            ownLive().put(path, file);
            if (tombstones.containsKey(file.id())) {
                ownTombstones().remove(file.id());
            }
        } else if (action instanceof RemoveFile remove) {
            remove(remove);
        } else if (action instanceof Txn txn) {
            txns = ownsTxns ? txns : new TreeMap<>(txns);
            ownsTxns = true;
            txns.put(txn.appId(), txn);
        } else if (action instanceof Metadata next) {
            metadata = next;
        } else if (action instanceof Protocol next) {
            protocol = next;
        } else if (action instanceof CommitInfo info && !info.swept().isEmpty()) {
            Set<String> swept = Set.copyOf(info.swept());
            ownTombstones().keySet().removeIf(file -> swept.contains(file.path()));
        }
    }

    /** Declares which version is being built. */
    StateBuilder moveTo(long reached, long reachedMillis, @Nullable String reachedId) {
        commitId = reachedId;
        version = reached;
        timeMillis = reachedMillis;
        return this;
    }

    /** The state so far. Further actions do not change it. */
    LogState build() {
        ownsLive = false;
        ownsTombstones = false;
        ownsTxns = false;
        if (protocol == null || metadata == null) {
            throw new CorruptDataException("The log of " + location + " has no "
                    + (protocol == null ? "protocol" : "metaData") + " action up to version " + version);
        }
        Definition definition = start != null
                        && protocol.equals(start.definition().protocol())
                        && metadata.equals(start.definition().metadata())
                ? start.definition()
                : new Definition(location, protocol, metadata);

        return new LogState(version, timeMillis, commitId, definition, live, tombstones, new Marks(txns));
    }

    private void remove(RemoveFile remove) {
        FileId id = new FileId(paths.decode(remove.path()), remove.vectorId());
        LiveFile file = live.get(id.path());
        RemoveFile.Lifespan lifespan = remove.lifespan();
        if (file != null && file.id().equals(id)) {
            ownLive().remove(id.path());
            lifespan = new RemoveFile.Lifespan(FileCodec.firstVersion(file.action()), version);
        }
        ownTombstones()
                .put(id, remove.toTombstone(lifespan != null ? lifespan : new RemoveFile.Lifespan(null, version)));
    }

    private Map<String, LiveFile> ownLive() {
        live = ownsLive ? live : new LinkedHashMap<>(live);
        ownsLive = true;
        return live;
    }

    private Map<FileId, RemoveFile> ownTombstones() {
        tombstones = ownsTombstones ? tombstones : new LinkedHashMap<>(tombstones);
        ownsTombstones = true;
        return tombstones;
    }
}
