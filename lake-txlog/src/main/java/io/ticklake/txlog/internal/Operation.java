package io.ticklake.txlog.internal;

import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.CommitInfo;
import io.ticklake.txlog.internal.action.Remarks;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Something that wants to be the next version. It is planned afresh for every attempt, against the version that it
 * would follow, so whatever a plan checks still holds if that attempt wins.
 */
@FunctionalInterface
interface Operation {
    /** What to commit after {@code current}, or empty if that state makes it needless. It throws to refuse. */
    Optional<Draft> plan(LogState current, long timeMillis);

    /** A commit that lacks only its place, its time and its id; see {@link CommitInfo}. */
    record Draft(
            String operation,
            Map<String, String> parameters,
            Map<String, String> metrics,
            Remarks remarks,
            List<String> swept,
            List<Action> actions) {
        static Optional<Draft> of(String operation, Map<String, String> parameters, List<Action> actions) {
            return Optional.of(new Draft(operation, parameters, Map.of(), Remarks.NONE, List.of(), actions));
        }

        /** The commit that follows a state, or the first if that is null, with an id that no other attempt has. */
        LogEntry seal(@Nullable LogState parent, long timeMillis) {
            long version = parent == null ? 0 : parent.version() + 1;
            List<Action> lines = new ArrayList<>(actions);
            if (parent != null && timeMillis <= parent.timeMillis()) {
                lines.add(0, Marks.clockReset(version, timeMillis));
            }
            String id = UUID.randomUUID().toString();
            lines.add(
                    0,
                    new CommitInfo(
                            timeMillis,
                            operation,
                            parameters,
                            metrics,
                            remarks,
                            id,
                            parent == null ? null : parent.commitId(),
                            "Append".equals(parameters.get("mode")),
                            (long) lines.size(),
                            swept));
            return new LogEntry(version, timeMillis, id, lines);
        }
    }
}
