package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.ticklake.error.CorruptDataException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.internal.FileEntry;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.action.Remarks;
import io.ticklake.txlog.internal.action.RemoveFile;
import io.ticklake.txlog.internal.action.Txn;
import io.ticklake.txlog.internal.action.VectorDescriptor;
import io.ticklake.txlog.internal.codec.UriPaths;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Makes a copy's commit for each of the source's, in order. Each has the number, time, operation and remarks of its
 * original. Not thread-safe.
 *
 * <p>For a version that the source keeps, the actions are the difference between the destination and that version. The files
 * of an expired one may be gone, so it gets a <i>placeholder</i>: a commit that changes no row and expires all before it.
 */
final class CopiedCommits {
    /** The tag by which a file in a filtered copy names the source's file that its rows came from. */
    private static final String ORIGIN = "ticklake.copy.origin";

    private final CopySource source;
    private final CopyDestination destination;
    private final LogCopy.Rows rows;
    private final boolean filtersRows;

    /**
     * The paths that the source has added since the destination's last kept version, or null if they are unknown. A filtered
     * copy need not look again at any other file that it lacks: that one had no wanted row.
     */
    private @Nullable Set<String> added;

    CopiedCommits(CopySource source, CopyDestination destination, LogCopy.Rows rows, boolean filtersRows) {
        this.source = source;
        this.destination = destination;
        this.rows = rows;
        this.filtersRows = filtersRows;
        added = isBehind(destination.latest()) ? null : new HashSet<>();
    }

    /** The destination's next commit. The files that it names have arrived when this returns. */
    LogEntry copyOf(LogEntry original) {
        LogState before = destination.latest();
        requireSuccessor(original, before);
        if (added != null) {
            original.all(AddFile.class).map(AddFile::path).forEach(added::add);
        }
        boolean kept = source.keeps(original.version());
        boolean exact = kept && !isBehind(before);
        List<Action> actions = new ArrayList<>();
        if (kept) {
            LogState version = source.stateAfter(original);
            actions.addAll(definition(version.protocol(), version.metadata(), before));
            actions.addAll(marks(version, before));
            actions.addAll(files(version, before, !exact || changesRows(original)));
            added = new HashSet<>();
        } else {
            if (before == null) {
                actions.addAll(definition(
                        original.all(Protocol.class).findFirst().orElseThrow(),
                        original.all(Metadata.class).findFirst().orElseThrow(),
                        null));
            }
            actions.add(Marks.raiseHorizon(original.version(), original.timeMillis()));
            actions.add(Marks.placeholder(original.version(), original.timeMillis()));
        }
        CommitInfo info = info(original, before, exact, actions.size());
        actions.add(0, info);
        return new LogEntry(original.version(), original.timeMillis(), requireNonNull(info.txnId()), actions);
    }

    /** Whether a state's rows are those of an earlier version. */
    private static boolean isBehind(@Nullable LogState state) {
        return state != null && state.marks().isPlaceholder(state.version());
    }

    private static boolean changesRows(LogEntry commit) {
        return commit.all(AddFile.class).anyMatch(AddFile::dataChange)
                || commit.all(RemoveFile.class).anyMatch(RemoveFile::dataChange);
    }

    /**
     * Whether a commit's digest is of one batch id, so that a repeat can be compared with it even without the commit's own
     * actions. A placeholder has only such a digest.
     */
    private static boolean digestStandsAlone(LogEntry commit) {
        return commit.all(Txn.class)
                                .filter(txn -> Marks.batchIdOf(txn).isPresent())
                                .count()
                        == 1
                || commit.actions().contains(Marks.placeholder(commit.version(), commit.timeMillis()));
    }

    /** Commits are read one by one, and must not come from two histories. */
    private void requireSuccessor(LogEntry original, @Nullable LogState before) {
        String parent = original.parent();
        LogState chosen = source.chosen();
        if ((before != null && parent != null && !source.idInCopy(parent).equals(before.commitId()))
                || (original.version() == chosen.version() && !original.id().equals(chosen.commitId()))) {
            throw new CorruptDataException("Version " + original.version() + " of " + source.location()
                    + " does not belong with the rest of its log. Verify the table, unless it was replaced just now");
        }
    }

    private CommitInfo info(LogEntry original, @Nullable LogState before, boolean exact, long actionCount) {
        Optional<CommitInfo> info = LogEntry.infoOf(original.actions());
        Map<String, String> parameters =
                new HashMap<>(info.map(CommitInfo::parameters).orElse(Map.of()));
        if (!exact && !digestStandsAlone(original)) {
            parameters.remove(Repeats.DIGEST);
        }
        return new CommitInfo(
                original.timeMillis(),
                info.map(CommitInfo::operation).orElse(""),
                parameters,
                info.map(CommitInfo::metrics).orElse(Map.of()),
                info.map(CommitInfo::remarks).orElse(Remarks.NONE),
                source.idInCopy(original.id()),
                before == null ? null : before.commitId(),
                exact && info.map(CommitInfo::blindAppend).orElse(false),
                actionCount,
                destination.sweptTombstones());
    }

    private List<Action> definition(Protocol protocol, Metadata metadata, @Nullable LogState before) {
        return Stream.<Action>of(protocol, source.metadataInCopy(metadata))
                .filter(action ->
                        before == null || !(action.equals(before.protocol()) || action.equals(before.metadata())))
                .toList();
    }

    /** The source's marks, except that no tag and no horizon may offer a version whose rows the copy lacks. */
    private List<Txn> marks(LogState version, @Nullable LogState before) {
        Marks present = before == null ? new Marks(new TreeMap<>()) : before.marks();
        long horizon = present.horizon() + (isBehind(before) ? 1 : 0);
        Map<String, Txn> wanted = new TreeMap<>(version.marks().actions());
        if (version.horizon() < horizon) {
            Txn raised = Marks.raiseHorizon(horizon, version.timeMillis());
            wanted.compute(raised.appId(), (id, lower) -> horizon > present.horizon() ? raised : null);
        }
        Map<String, Long> presentTags = present.tags();
        version.marks().tags().forEach((tag, pinned) -> {
            if (!source.keeps(pinned) && !pinned.equals(presentTags.get(tag))) {
                Txn removal = Marks.untag(tag, 0);
                wanted.put(removal.appId(), removal);
            } else if (pinned < horizon && !presentTags.containsValue(pinned)) {
                destination.requireWhole(tag, pinned);
            }
        });
        return wanted.values().stream()
                .filter(mark -> !mark.equals(present.actions().get(mark.appId())))
                .toList();
    }

    private List<Action> files(LogState version, @Nullable LogState before, boolean dataChange) {
        Map<String, LiveFile> lacking = new LinkedHashMap<>();
        version.live().values().forEach(file -> lacking.put(identityOf(file), file));
        Map<FileId, Action> removes = new LinkedHashMap<>();
        Set<String> present = new HashSet<>();
        for (LiveFile file :
                before == null ? List.<LiveFile>of() : before.live().values()) {
            String origin = filtersRows ? file.action().tags().getOrDefault(ORIGIN, "") : identityOf(file);
            if (lacking.containsKey(origin)) {
                present.add(origin);
            } else {
                removes.put(file.id(), file.action().remove(version.timeMillis(), dataChange));
            }
        }
        lacking.keySet().removeAll(present);
        Set<String> unseen = added;
        List<LiveFile> fresh = lacking.values().stream()
                .filter(file -> !filtersRows
                        || unseen == null
                        || unseen.contains(file.action().path()))
                .toList();

        List<List<FileEntry>> copies = rows.copy(
                version,
                fresh.stream().map(file -> file.entry(version.definition())).toList(),
                destination.files());
        List<Action> adds = new ArrayList<>();
        for (int i = 0; i < fresh.size(); i++) {
            for (FileEntry copy : copies.get(i)) {
                AddFile add = add(version, fresh.get(i), copy, dataChange);
                // One commit may not both remove and add a file that another engine has written anew.
                removes.remove(new FileId(copy.path(), add.vectorId()));
                adds.add(add);
            }
        }
        return Stream.concat(removes.values().stream(), adds.stream()).toList();
    }

    /** The action for a file that is the original itself, or holds some of its rows. */
    private AddFile add(LogState version, LiveFile original, FileEntry copy, boolean dataChange) {
        AddFile add = copy.path().equals(original.id().path())
                ? original.action()
                : version.definition().files().encode(copy, version.version(), dataChange);
        VectorDescriptor vector = add.vector();
        if (vector != null && vector.storageType().equals("p")) {
            throw new UnsupportedFeatureException("Cannot copy " + source.location()
                    + ": its log names the deletion vector " + vector.pathOrInlineDv()
                    + " by an absolute path. Compact the table, and copy a later version");
        }
        Map<String, String> tags = new HashMap<>(add.tags());
        if (filtersRows) {
            tags.put(ORIGIN, identityOf(original));
        }
        return new AddFile(
                // An absolute path would lead back to the source.
                UriPaths.isAbsolute(add.path()) ? UriPaths.encode(copy.path()) : add.path(),
                add.partitionValues(),
                add.size(),
                add.modificationTime(),
                dataChange,
                add.stats(),
                Map.copyOf(tags),
                vector);
    }

    /** Tells a file from all others, also from those that have had its path. */
    private static String identityOf(LiveFile file) {
        AddFile add = file.action();
        String vector = add.vectorId();
        return file.id().path()
                + ' '
                + add.size()
                + ' '
                + add.modificationTime()
                + (vector == null ? "" : " " + UUID.nameUUIDFromBytes(vector.getBytes(UTF_8)));
    }
}
