package io.ticklake;

import java.time.Instant;

/**
 * A commit that added or changed ticks at times which a {@link LiveCursor} had passed. The cursor does not go back for them.
 *
 * @param table the table's name in its lake
 * @param time the earliest time at which the ticks differ
 * @param lateTicks the ticks that it added from that time on, and that the cursor had passed
 * @param corrected whether it also removed, replaced or brought back such ticks. It is true as well, and there are no late
 *     ticks, if a vacuum has deleted the files that would tell.
 */
public record Revision(String table, Commit commit, Instant time, Scan lateTicks, boolean corrected) {
    /** A sentence that names the table, the version and the time. */
    @Override
    public String toString() {
        return "Version " + commit.version() + " of " + table + " (" + commit.operation() + ") "
                + (corrected ? "changes the ticks" : "adds late ticks") + " from " + time
                + " on, which the replay has passed";
    }
}
