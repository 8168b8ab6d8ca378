package io.ticklake.txlog.internal;

import io.ticklake.txlog.internal.action.Txn;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;

/**
 * The commits that restored an earlier version, as far as the log has been searched. Those from before the table's first
 * batch id may be missing, as they undid no batch.
 *
 * @param through the last version that was searched
 * @param targets by the version of each restore, the version that it brought back
 */
public record Restores(long through, NavigableMap<Long, Long> targets) {
    static final Restores NONE = new Restores(0, Collections.emptyNavigableMap());

    /** Whether a commit has no effect on a later version, because restores have gone back before it and not returned. */
    boolean undo(long commit, long version) {
        long reached = version;
        Map.Entry<Long, Long> restore;
        while ((restore = targets.floorEntry(reached)) != null && restore.getKey() > commit) {
            reached = Math.min(restore.getValue(), restore.getKey() - 1);
        }
        return reached < commit;
    }

    /** Whichever of the two reaches further. */
    Restores orLonger(Restores other) {
        return other.through > through ? other : this;
    }

    /** The marks that add to an earlier list what this one has found since. */
    List<Txn> actionsAfter(Restores listed, long timeMillis) {
        if (through <= listed.through) {
            return List.of();
        }
        return Stream.concat(
                        targets.tailMap(listed.through, false).entrySet().stream()
                                .map(restore -> Marks.restore(restore.getKey(), restore.getValue(), timeMillis)),
                        Stream.of(Marks.restoresListed(through, timeMillis)))
                .toList();
    }
}
