package io.ticklake.txlog.internal;

import io.ticklake.internal.DataFileNames;
import io.ticklake.store.ObjectInfo;
import io.ticklake.txlog.internal.action.Txn;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Data files that no commit names. Most are left by failed writes, but one may belong to a write that is still under way.
 *
 * <p>Age protects such a file only if the vacuum's clock is right. So a vacuum also commits the modification time of the
 * newest orphan that it is about to delete, and a write that it overtook compares its own files with that. Both times are
 * the store's, so no writer's clock matters.
 */
final class Orphans {
    /** How long a file that no commit names is left alone: the longest write, and room for clocks that disagree. */
    static final Duration GRACE = ConflictRules.MAX_WRITE_TIME.multipliedBy(3);

    private Orphans() {}

    /** The listed files of ours that are older than the grace, and that a state knows under no spelling of its folder. */
    static Map<String, ObjectInfo> among(Map<String, ObjectInfo> listed, LogState state, Instant now) {
        Set<String> knownNames =
                state.namedPaths().stream().map(DataFileNames::nameOf).collect(Collectors.toSet());
        Map<String, ObjectInfo> orphans = new LinkedHashMap<>(listed);
        orphans.entrySet()
                .removeIf(file -> knownNames.contains(DataFileNames.nameOf(file.getKey()))
                        || !DataFileNames.isOurs(file.getKey())
                        || !file.getValue().modified().isBefore(now.minus(GRACE)));
        return orphans;
    }

    /** What a vacuum commits before it deletes these orphans. The mark never falls, as an earlier vacuum may still be deleting. */
    static Optional<Txn> mark(Collection<ObjectInfo> orphans, LogState current, long timeMillis) {
        Txn earlier = current.marks().orphans();
        return orphans.stream()
                .map(file -> file.modified().toEpochMilli())
                .max(Comparator.naturalOrder())
                .map(newest ->
                        Marks.orphansUpTo(earlier == null ? newest : Math.max(newest, earlier.version()), timeMillis));
    }

    /** Refuses a change if a vacuum since its start has deleted one of its files, or may be about to. */
    static void requireSpared(Change change, LogState current, LogFolder folder) {
        Txn mark = current.marks().orphans();
        if (mark == null || mark.equals(change.begun.marks().orphans()) || change.added.isEmpty()) {
            return;
        }
        Map<String, ObjectInfo> listed = folder.listData(change.addedPaths());
        for (String path : change.addedPaths()) {
            ObjectInfo file = listed.get(path);
            if (file == null || file.modified().toEpochMilli() <= mark.version()) {
                throw ConflictRules.conflict(
                        current,
                        "a vacuum has taken " + path + " for the file of a failed write, so the" + " write took over "
                                + ConflictRules.MAX_WRITE_TIME.toHours()
                                + " hours or that vacuum's clock is ahead; write again");
            }
        }
    }
}
