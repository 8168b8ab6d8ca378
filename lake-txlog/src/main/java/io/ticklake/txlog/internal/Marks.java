package io.ticklake.txlog.internal;

import io.ticklake.txlog.internal.action.Txn;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What TickLake keeps in {@link Txn} actions: tags, batch ids, the positions of live streams and vacuum's horizon.
 * Being actions, they are ordered with every other commit; and no restore, ours or another engine's, rolls them back.
 */
public final class Marks {
    private static final String TAG = "ticklake.tag.";
    private static final String BATCH = "ticklake.batch.";
    private static final String STREAM = "ticklake.stream.";
    private static final String HORIZON = "ticklake.horizon";
    private static final long UNTAGGED = -1;

    private final NavigableMap<String, Txn> byId;

    Marks(NavigableMap<String, Txn> byId) {
        this.byId = byId;
    }

    /** The version that each tag pins. */
    public SortedMap<String, Long> tags() {
        SortedMap<String, Long> tags = under(TAG, "");
        tags.values().removeIf(version -> version <= UNTAGGED);
        return tags;
    }

    /** The version that took a batch id, if one has. */
    public OptionalLong batchVersion(String id) {
        Txn txn = byId.get(BATCH + id);
        return txn == null ? OptionalLong.empty() : OptionalLong.of(txn.version());
    }

    /** The batch ids that start with a prefix, each with the version that took it. */
    public SortedMap<String, Long> batches(String prefix) {
        return under(BATCH, prefix);
    }

    /** The number of a stream's last batch, or 0 before its first. */
    public long streamPosition(String writer) {
        Txn txn = byId.get(STREAM + writer);
        return txn == null ? 0 : txn.version();
    }

    /** The oldest version that vacuum keeps whole without a tag. */
    public long horizon() {
        Txn txn = byId.get(HORIZON);
        return txn == null ? 0 : txn.version();
    }

    /** Whether every vacuum so far has left a version's files alone. */
    public boolean keeps(long version) {
        return version >= horizon() || tags().containsValue(version);
    }

    /** When a stream's last batch was committed, if that is known. */
    @Nullable
    Long streamTimeMillis(String writer) {
        Txn txn = byId.get(STREAM + writer);
        return txn == null ? null : txn.lastUpdated();
    }

    NavigableMap<String, Txn> actions() {
        return byId;
    }

    static Txn tag(String name, long version, long timeMillis) {
        return new Txn(TAG + name, version, timeMillis);
    }

    static Txn untag(String name, long timeMillis) {
        return tag(name, UNTAGGED, timeMillis);
    }

    static Txn batch(String id, long version, long timeMillis) {
        return new Txn(BATCH + id, version, timeMillis);
    }

    static Txn stream(String writer, long number, long timeMillis) {
        return new Txn(STREAM + writer, number, timeMillis);
    }

    static Txn raiseHorizon(long version, long timeMillis) {
        return new Txn(HORIZON, version, timeMillis);
    }

    private SortedMap<String, Long> under(String kind, String prefix) {
        SortedMap<String, Long> found = new TreeMap<>();
        byId.tailMap(kind + prefix).values().stream()
                .takeWhile(txn -> txn.appId().startsWith(kind + prefix))
                .forEach(txn -> found.put(txn.appId().substring(kind.length()), txn.version()));
        return found;
    }
}
