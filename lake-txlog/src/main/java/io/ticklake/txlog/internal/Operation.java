package io.ticklake.txlog.internal;

import io.ticklake.txlog.internal.action.Action;
import io.ticklake.txlog.internal.action.CommitInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;

/**
 * Something that wants to be the next version. It is planned afresh for every attempt, against the version that it
 * would follow, so whatever a plan checks still holds if that attempt wins.
 */
@FunctionalInterface
interface Operation {
    /** What to commit after {@code current}, or empty if that state makes it needless. It throws to refuse. */
    Optional<Draft> plan(LogState current, long timeMillis);

    /** A commit that lacks only its time and its id; see {@link CommitInfo}. */
    record Draft(
            String operation,
            Map<String, String> parameters,
            Map<String, String> metrics,
            String message,
            List<String> swept,
            List<Action> actions) {
        static Optional<Draft> of(String operation, Map<String, String> parameters, Action action) {
            return Optional.of(new Draft(operation, parameters, Map.of(), "", List.of(), List.of(action)));
        }

        /** The lines of the commit file, with an id that no other attempt has. */
        List<Action> seal(long timeMillis) {
            boolean blindAppend = "Append".equals(parameters.get("mode"));
            String id = UUID.randomUUID().toString();
            List<Action> lines = new ArrayList<>();
            lines.add(new CommitInfo(
                    timeMillis,
                    operation,
                    parameters,
                    metrics,
                    message,
                    id,
                    blindAppend,
                    (long) actions.size(),
                    swept));
            lines.addAll(actions);
            return lines;
        }
    }
}
