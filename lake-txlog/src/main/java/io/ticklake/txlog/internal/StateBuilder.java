package io.ticklake.txlog.internal;

import io.ticklake.error.CorruptDataException;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.action.RemoveFile;
import io.ticklake.txlog.internal.action.Txn;
import io.ticklake.txlog.internal.codec.UriPaths;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies actions, oldest first. These are all the rules of log replay: the last protocol and the last metadata hold, as
 * does the last txn of each id, and a path is live if its last action is an add.
 *
 * <p>The collections of the state that it starts from are shared until an action changes them.
 */
final class StateBuilder {
    private final String location;
    private final UriPaths paths;
    private final @Nullable LogState start;
    private @Nullable Protocol protocol;
    private @Nullable Metadata metadata;
    private Map<String, LiveFile> live = new LinkedHashMap<>();
    private Map<String, RemoveFile> tombstones = new LinkedHashMap<>();
    private NavigableMap<String, Txn> txns = new TreeMap<>();
    private long version = -1;
    private long timeMillis;
    private boolean ownsLive;
    private boolean ownsTombstones;
    private boolean ownsTxns;

    StateBuilder(String location, @Nullable LogState start) {
        this.location = location;
        this.paths = new UriPaths(location);
        this.start = start;
        if (start != null) {
            version = start.version();
            timeMillis = start.timeMillis();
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

    StateBuilder apply(LogEntry commit) {
        commit.actions().forEach(this::apply);
        return moveTo(commit.version(), commit.timeMillis());
    }

    void apply(Action action) {
        if (action instanceof AddFile add) {
            String path = paths.decode(add.path());
            ownLive().put(path, new LiveFile(path, add));
            if (tombstones.containsKey(path)) {
                ownTombstones().remove(path);
            }
        } else if (action instanceof RemoveFile remove) {
            String path = paths.decode(remove.path());
            ownLive().remove(path);
            ownTombstones().put(path, remove.toTombstone());
        } else if (action instanceof Txn txn) {
            txns = ownsTxns ? txns : new TreeMap<>(txns);
            ownsTxns = true;
            txns.put(txn.appId(), txn);
        } else if (action instanceof Metadata next) {
            metadata = next;
        } else if (action instanceof Protocol next) {
            protocol = next;
        } else if (action instanceof CommitInfo info) {
            info.swept().forEach(path -> ownTombstones().remove(path));
        }
    }

    /** Declares which version the actions so far make. */
    StateBuilder moveTo(long reached, long reachedMillis) {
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
        return new LogState(version, timeMillis, definition, live, tombstones, new Marks(txns));
    }

    private Map<String, LiveFile> ownLive() {
        live = ownsLive ? live : new LinkedHashMap<>(live);
        ownsLive = true;
        return live;
    }

    private Map<String, RemoveFile> ownTombstones() {
        tombstones = ownsTombstones ? tombstones : new LinkedHashMap<>(tombstones);
        ownsTombstones = true;
        return tombstones;
    }
}
