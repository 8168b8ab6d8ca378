package io.ticklake.txlog.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Copy;
import io.ticklake.error.AlreadyExistsException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.txlog.internal.action.Metadata;
import io.ticklake.txlog.internal.action.Remarks;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The history that a copy is to have, as the source stands at one moment. It ends at the latest version, at a chosen one,
 * or with one more commit that gives the chosen one its tag.
 *
 * <p>A whole copy has the ids of the source's table and commits. A copy of a part has ids made from those and from what
 * was asked for. So one commit's id tells whether a destination is an earlier state of this very copy.
 */
final class CopySource {
    private static final String COPY_OF = "ticklake.copy.of";
    private static final String COPY_PART = "ticklake.copy.part";

    private final TableLog log;
    private final LogFolder folder;
    private final LogState chosen;
    private final boolean onlyChosen;
    private final Marks marksAtStart;
    private final @Nullable LogEntry tagging;

    /** What was asked for, in words; empty for the whole table. */
    private final String part;

    /** The state that was asked for last. The next is usually one commit later. */
    private LogState recent;

    CopySource(TableLog log, Copy options) {
        this.log = log;
        folder = log.folder();
        String tag = options.tag();
        Long version = options.version();
        onlyChosen = tag != null || version != null;
        chosen = tag != null ? log.at(tag) : version != null ? log.at(version) : log.latestConfirmed();
        marksAtStart = (onlyChosen ? log.lastSound() : chosen).marks();
        recent = requireCopyable(chosen);
        part = describe(options);
        tagging = tag == null ? null : tagging(tag);
    }

    String location() {
        return folder.location();
    }

    /** The last of the source's own versions that the copy gets. */
    LogState chosen() {
        return chosen;
    }

    long lastVersion() {
        return tagging == null ? chosen.version() : tagging.version();
    }

    /** Whether the copy gets a version's rows. Once that is false for a version, it is false in every later run. */
    boolean keeps(long version) {
        return version >= chosen.version() || (!onlyChosen && chosen.marks().keeps(version));
    }

    /** Whether versions may have expired since, which would explain a file that is gone. */
    boolean isOutdated() {
        Marks now = log.latestConfirmed().marks();
        return now.horizon() != marksAtStart.horizon() || !now.tags().equals(marksAtStart.tags());
    }

    /** Thread-safe. */
    LogEntry commit(long version) {
        return tagging != null && version == tagging.version() ? tagging : folder.commit(version);
    }

    /** The state that a commit made, whose version must be {@link #keeps kept}. */
    LogState stateAfter(LogEntry commit) {
        if (commit.version() == chosen.version()) {
            recent = chosen;
        } else if (commit.version() == recent.version() + 1) {
            recent = new StateBuilder(folder, recent).apply(commit).build();
        } else {
            recent = new LogReader(folder).at(commit.version());
        }
        return requireCopyable(recent);
    }

    /** Every data file that a kept version needs. It reads the whole log. */
    Audit audit() {
        return log.audit();
    }

    /** The id in the copy of the source's table or commit that has this one. */
    String idInCopy(String id) {
        return part.isEmpty()
                ? id
                : UUID.nameUUIDFromBytes((part + '\0' + id).getBytes(UTF_8)).toString();
    }

    Metadata metadataInCopy(Metadata metadata) {
        if (part.isEmpty()) {
            return metadata;
        }
        Map<String, String> properties = new HashMap<>(metadata.configuration());
        properties.put(COPY_OF, metadata.id());
        properties.put(COPY_PART, part);
        return new Metadata(
                idInCopy(metadata.id()),
                metadata.name(),
                metadata.description(),
                metadata.provider(),
                metadata.schemaString(),
                metadata.partitionColumns(),
                Map.copyOf(properties),
                metadata.createdTime());
    }

    /** Refuses a table that is not this copy as an earlier run left it. */
    void requireEarlierCopy(LogState found) {
        if (found.version() > lastVersion()
                || !idInCopy(commit(found.version()).id()).equals(found.commitId())) {
            throw new AlreadyExistsException("Cannot copy " + location() + " to "
                    + found.definition().location() + ": " + whatElse(found)
                    + ". It is left as it is; copy to another place");
        }
    }

    private String whatElse(LogState found) {
        Map<String, String> properties = found.metadata().configuration();
        String asked = ", and this copy is of " + (part.isEmpty() ? "the whole table" : part);
        if (found.tableId().equals(idInCopy(chosen.tableId()))) {
            return "the destination has commits that the source lacks. Someone has written to it, or the source was put"
                    + " back to an earlier state";
        } else if (chosen.tableId().equals(properties.get(COPY_OF))) {
            return "the destination is a copy of " + properties.get(COPY_PART) + asked;
        } else if (found.tableId().equals(chosen.tableId())) {
            return "the destination is a copy of the whole table" + asked;
        }
        return "the destination is another table, or the source was made anew since it was copied";
    }

    /** The ids of a part rest on these words, so they must never change. */
    private String describe(Copy options) {
        StringJoiner words = new StringJoiner(" ");
        Stream.ofNullable(options.tag()).forEach(tag -> words.add("the tag " + tag + " at"));
        if (onlyChosen) {
            words.add("version " + chosen.version());
        }
        if (options.filtersRows()) {
            words.add(onlyChosen ? "with the rows" : "the rows");
        }
        Stream.ofNullable(options.symbols()).forEach(symbols -> words.add("of " + String.join(",", symbols)));
        Stream.ofNullable(options.from()).forEach(start -> words.add("from " + start));
        Stream.ofNullable(options.until()).forEach(end -> words.add("until " + end));
        return words.toString();
    }

    private LogEntry tagging(String tag) {
        long timeMillis = chosen.timeMillis() + 1;
        LogEntry sealed = Operations.tagging(
                        tag, chosen.version(), Remarks.NONE.withMetadata(log.tagMetadata(tag)), chosen, timeMillis)
                .seal(chosen, timeMillis);
        // Every run must give it the same id.
        return new LogEntry(sealed.version(), timeMillis, "tag of " + chosen.commitId(), sealed.actions());
    }

    /** A copy's commits are ours, so they could not carry what a feature that we cannot write has recorded. */
    private LogState requireCopyable(LogState state) {
        try {
            state.requireWritable();
            return state;
        } catch (UnsupportedFeatureException e) {
            throw new UnsupportedFeatureException(
                    "Cannot copy version " + state.version() + ", since a copy is written by TickLake. "
                            + e.getMessage(),
                    e);
        }
    }
}
