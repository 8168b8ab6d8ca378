package io.ticklake.txlog.internal;

import static java.util.Objects.requireNonNull;

import io.ticklake.TableSpec;
import io.ticklake.error.CorruptDataException;
import io.ticklake.error.NotFoundException;
import io.ticklake.internal.FileEntry;
import io.ticklake.internal.TableFacts;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.FileAction;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Protocol;
import io.ticklake.txlog.internal.action.RemoveFile;
import io.ticklake.txlog.internal.codec.DeltaSchema;
import io.ticklake.txlog.internal.codec.SpecCodec;
import java.time.Duration;
import java.time.Instant;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A table at one version: the result of applying its commits in order. Immutable. */
public final class LogState {
    private final long version;
    private final long timeMillis;
    private final @Nullable String commitId;
    private final Definition definition;
    private final Map<String, LiveFile> live;
    private final Map<FileId, RemoveFile> tombstones;
    private final Marks marks;
    private volatile @Nullable List<FileEntry> ordered;

    LogState(
            long version,
            long timeMillis,
            @Nullable String commitId,
            Definition definition,
            Map<String, LiveFile> live,
            Map<FileId, RemoveFile> tombstones,
            Marks marks) {
        this.version = version;
        this.timeMillis = timeMillis;
        this.commitId = commitId;
        this.definition = definition;
        this.live = live;
        this.tombstones = tombstones;
        this.marks = marks;
    }

    public long version() {
        return version;
    }

    /** When this version was committed. */
    public Instant time() {
        return Instant.ofEpochMilli(timeMillis);
    }

    /** The table's id as of this version. A table that is made anew under the same name has another. */
    public String tableId() {
        return definition.metadata().id();
    }

    public Protocol protocol() {
        return definition.protocol();
    }

    public Metadata metadata() {
        return definition.metadata();
    }

    /** Whether TickLake made this table. Any other Delta table has only a {@link #deltaSchema()}. */
    public boolean hasSpec() {
        return definition.hasSpec();
    }

    /** The table's spec, or an {@link io.ticklake.error.UnsupportedFeatureException} if it has none. */
    public TableSpec spec() {
        return definition.spec();
    }

    /** What the table records about its rows. One of ours keeps that even if another engine's change has cost it its spec. */
    public Optional<TableFacts> facts() {
        return definition.facts();
    }

    /** This version's files, read with the columns of another, which may since have been renamed, widened or dropped. */
    public LogState withColumnsOf(LogState other) {
        return new LogState(version, timeMillis, commitId, other.definition, live, tombstones, marks);
    }

    /** The columns as Delta declares them, partition columns included. */
    public DeltaSchema deltaSchema() {
        return definition.schema();
    }

    /** The data files, in {@link FileEntry#ARRIVAL_ORDER}. */
    public List<FileEntry> files() {
        List<FileEntry> files = ordered;
        if (files == null) {
            files = live.values().stream()
                    .map(file -> file.entry(definition))
                    .sorted(FileEntry.ARRIVAL_ORDER)
                    .toList();
            ordered = files;
        }
        return files;
    }

    /** Whether the file with this {@link FileEntry#path()} is part of this version, under any deletion vector. */
    public boolean contains(String path) {
        return live.containsKey(path);
    }

    /** Whether this version has the same rows of a file: it has the file, under the same deletion vector. */
    public boolean contains(FileEntry file) {
        LiveFile own = live.get(file.path());
        return own != null
                && (own.action().vector() == null
                        ? file.vector() == null
                        : own.entry(definition).id().equals(file.id()));
    }

    /** The files of this version that another lacks or has under another deletion vector, in arrival order. */
    public List<FileEntry> filesNotIn(LogState other) {
        return live.entrySet().stream()
                .filter(file -> {
                    LiveFile theirs = other.live.get(file.getKey());
                    return theirs == null
                            || !Objects.equals(
                                    theirs.action().vectorId(),
                                    file.getValue().action().vectorId());
                })
                .map(file -> file.getValue().entry(definition))
                .sorted(FileEntry.ARRIVAL_ORDER)
                .toList();
    }

    /** Refuses, by the feature's name, a table that TickLake may read but not change. */
    public void requireWritable() {
        definition.requireWritable();
    }

    /** How long a version stays readable after the next has replaced it, unless a vacuum is forced. */
    public Duration retention() {
        return definition.retention();
    }

    /** What the importer has recorded of how to read this table's files. */
    public Optional<String> importMapping() {
        return SpecCodec.importMapping(definition.metadata());
    }

    public Marks marks() {
        return marks;
    }

    /** The version that a tag pins, or a {@link NotFoundException} that lists the tags. */
    long taggedVersion(String tag) {
        Map<String, Long> tags = marks.tags();
        Long tagged = tags.get(tag);
        if (tagged == null) {
            throw new NotFoundException("Table " + definition.location() + " has no tag '" + tag + "'; "
                    + (tags.isEmpty() ? "it has none at all" : "its tags are " + String.join(", ", tags.keySet())));
        }
        return tagged;
    }

    /** Refuses a version that is not committed as of this one, or whose files a vacuum may have deleted. */
    void requireKept(long wanted) {
        if (wanted < 0 || wanted > version) {
            throw new NotFoundException(
                    "Table " + definition.location() + " has no version " + wanted + "; its latest is " + version);
        } else if (wanted < version && wanted < horizon() && !marks.keeps(wanted)) {
            throw new NotFoundException("Version " + wanted + " of " + definition.location()
                    + " has expired: it was vacuumed. The oldest version left is " + marks.horizon()
                    + (marks.tags().isEmpty() ? "" : ", apart from tagged ones"));
        }
    }

    /** The oldest version that vacuum keeps without a tag. One from the future would make it delete all history. */
    long horizon() {
        if (marks.horizon() > version) {
            throw new CorruptDataException("The log of " + definition.location() + " puts ticklake.horizon at version "
                    + marks.horizon() + ", after its latest, " + version);
        }
        return marks.horizon();
    }

    /** The actions that give this state when they are applied to nothing. */
    Stream<Action> actions() {
        return Stream.<Stream<? extends Action>>of(
                        Stream.of(definition.protocol(), definition.metadata()),
                        marks.actions().values().stream(),
                        // First, for readers that take a remove to be of every file with its path.
                        tombstones.values().stream(),
                        live.values().stream().map(file -> file.action().dataChange(false)))
                .flatMap(Function.identity());
    }

    /** The paths of its data files, and of the files that hold their vectors. */
    Set<String> livePaths() {
        return pathsOf(live.values().stream().map(LiveFile::action));
    }

    /** The same for its tombstones. Some of these may be live too, under another vector or for another data file. */
    Set<String> removedPaths() {
        return pathsOf(tombstones.values().stream());
    }

    /** Both together. */
    Set<String> namedPaths() {
        return pathsOf(Stream.concat(live.values().stream().map(LiveFile::action), tombstones.values().stream()));
    }

    Set<String> pathsOf(Stream<? extends FileAction> actions) {
        return actions.flatMap(definition.paths()::objectsOf).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** Whether a live file or a tombstone has a deletion vector. */
    boolean namesVectors() {
        return live.values().stream().anyMatch(file -> file.action().vector() != null)
                || tombstones.keySet().stream().anyMatch(file -> file.vectorId() != null);
    }

    /** The action that added one of this version's files. */
    AddFile actionOf(FileEntry file) {
        return requireNonNull(live.get(file.path())).action();
    }

    long timeMillis() {
        return timeMillis;
    }

    /** This state as committed at another time; see {@link CommitTimes}. */
    LogState atTime(long millis) {
        return millis == timeMillis
                ? this
                : new LogState(version, millis, commitId, definition, live, tombstones, marks);
    }

    /** The {@link LogEntry#id() id} of the commit that made it; null if only a checkpoint is left of that. */
    @Nullable
    public String commitId() {
        return commitId;
    }

    /** How many rows its checkpoint has. */
    long size() {
        return 2L + marks.actions().size() + live.size() + tombstones.size();
    }

    Definition definition() {
        return definition;
    }

    Map<String, LiveFile> live() {
        return live;
    }

    Map<FileId, RemoveFile> tombstones() {
        return tombstones;
    }
}
