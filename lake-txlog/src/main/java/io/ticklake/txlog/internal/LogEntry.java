package io.ticklake.txlog.internal;

import io.ticklake.Commit;
import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.AddFile;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.RemoveFile;
import io.ticklake.txlog.internal.codec.FileCodec;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One commit file.
 *
 * @param id tells it from any other commit that has ever had this version
 */
record LogEntry(long version, long timeMillis, String id, List<Action> actions) {
    private static final String ROWS_ADDED = "numRowsAdded";
    private static final String ROWS_REMOVED = "numRowsRemoved";
    private static final String ROWS_SKIPPED = "numRowsSkipped";

    /** The row counts as a commit records them. */
    static Map<String, String> metrics(long rowsAdded, long rowsRemoved, long rowsSkipped) {
        Map<String, String> metrics =
                new HashMap<>(Map.of(ROWS_ADDED, Long.toString(rowsAdded), ROWS_REMOVED, Long.toString(rowsRemoved)));
        if (rowsSkipped > 0) {
            metrics.put(ROWS_SKIPPED, Long.toString(rowsSkipped));
        }
        return metrics;
    }

    static Optional<CommitInfo> infoOf(List<Action> actions) {
        return actions.stream()
                .filter(CommitInfo.class::isInstance)
                .map(CommitInfo.class::cast)
                .findFirst();
    }

    /** The id of the commit that its writer built on, if it says. */
    @Nullable
    String parent() {
        return infoOf(actions).map(CommitInfo::parent).orElse(null);
    }

    /** Whether it says that it was made on this very state. */
    boolean follows(LogState state) {
        return state.commitId() != null && state.commitId().equals(parent());
    }

    <A> Stream<A> all(Class<A> kind) {
        return actions.stream().filter(kind::isInstance).map(kind::cast);
    }

    /** The entry as history shows it. Other engines' row counts are taken from what they record, if anything. */
    Commit toCommit() {
        return toCommit(timeMillis, /* repeat= */ false);
    }

    Commit toCommit(long shownMillis, boolean repeat) {
        Optional<CommitInfo> info = infoOf(actions);
        Map<String, String> metrics = info.map(CommitInfo::metrics).orElse(Map.of());
        long rowsAdded = metric(metrics, ROWS_ADDED)
                .orElseGet(() -> Math.max(
                        0,
                        rowsInAddedFiles()
                                - metric(metrics, "numCopiedRows", "num_copied_rows")
                                        .orElse(0L)));
        return new Commit(
                version,
                Instant.ofEpochMilli(shownMillis),
                info.map(CommitInfo::operation).orElse(""),
                info.map(LogEntry::describe).orElse(""),
                info.map(known -> known.remarks().metadata()).orElse(Map.of()),
                rowsAdded,
                metric(
                                metrics,
                                ROWS_REMOVED,
                                "numDeletedRows",
                                "num_deleted_rows",
                                "numUpdatedRows",
                                "num_updated_rows")
                        .orElse(0L),
                metric(metrics, ROWS_SKIPPED).orElse(0L),
                all(AddFile.class).count(),
                all(RemoveFile.class).count(),
                repeat);
    }

    /** The writer's message or else, so that history can be audited, what one of our operations was asked to do. */
    private static String describe(CommitInfo info) {
        if (!info.remarks().message().isEmpty() || info.actionCount() == null) {
            return info.remarks().message();
        }
        Map<String, String> asked = info.parameters();
        return switch (info.operation()) {
            case "DELETE" -> "Delete where " + asked.get("predicate");
            case "WRITE" -> asked.containsKey("predicate") ? "Replace where " + asked.get("predicate") : "";
            case "TAG" -> "Tag version " + asked.get("version") + " as " + asked.get("name");
            case "UNTAG" -> "Remove the tag " + asked.get("name") + " from version " + asked.get("version");
            case "ADD COLUMNS" -> "Add " + asked.get("columns");
            case "DEDUPE" -> "Dedupe by " + asked.get("key");
            case "SET TBLPROPERTIES" -> "Set the retention to " + asked.get("retention");
            default -> "";
        };
    }

    /** A file that only gets another deletion vector brings no rows, unless it has fewer deleted ones now. */
    private long rowsInAddedFiles() {
        Map<String, Long> deletedBefore =
                all(RemoveFile.class).collect(Collectors.toMap(RemoveFile::path, RemoveFile::deletedRows, Math::max));
        return all(AddFile.class)
                .filter(AddFile::dataChange)
                .mapToLong(add -> deletedBefore.containsKey(add.path())
                        ? deletedBefore.getOrDefault(add.path(), 0L) - add.deletedRows()
                        : FileCodec.rows(add))
                .map(rows -> Math.max(0, rows))
                .sum();
    }

    private static Optional<Long> metric(Map<String, String> metrics, String... names) {
        return Arrays.stream(names)
                .map(name -> metrics.getOrDefault(name, ""))
                .filter(value -> value.matches("\\d{1,18}"))
                .map(Long::valueOf)
                .findFirst();
    }
}
