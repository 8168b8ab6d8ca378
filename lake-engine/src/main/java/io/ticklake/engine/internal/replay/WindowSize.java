package io.ticklake.engine.internal.replay;

import io.ticklake.engine.internal.work.Grant;

/** Decides how much memory one window of a replay may take, as the replay's grant changes. Not thread-safe. */
final class WindowSize {
    /** Room for a default slice. Fewer workers are cheaper than reading each slice twice. */
    private static final long PREFERRED_BYTES = 48 << 20;

    private final Grant grant;
    private final int threads;
    private final long rows;
    private boolean mayWait;

    /** For a replay of about this many rows. */
    WindowSize(Grant grant, int threads, long rows, boolean mayWait) {
        this.grant = grant;
        this.threads = threads;
        this.rows = rows;
        this.mayWait = mayWait;
    }

    /** What the grant allows now. A claim is for one worker, so a window may take all of it. */
    long maxBytes() {
        return Math.max(within(grant.bytes()), Math.min(grant.claimedBytes(), within(grant.bytesIfAlone())));
    }

    /**
     * Claims the memory for a window of this size, or for the largest that the replay would have alone. If its share is too
     * small for that, it waits for its turn.
     */
    void claim(double neededBytes) {
        long largest = within(grant.bytesIfAlone());
        long needed = (long) Math.min(Math.ceil(neededBytes), largest);
        if (needed > grant.claimedBytes()) {
            // With an eighth to spare, the next slices need no new claim.
            long wanted = Math.min(needed + needed / 8, largest);
            if (mayWait && needed > maxBytes()) {
                mayWait = grant.awaitClaim(wanted, rows);
            } else {
                grant.tryClaim(wanted);
            }
        }
    }

    /** A portion for each worker, but rather a whole slice for each of two. */
    private long within(long bytes) {
        return Math.max(1, Math.max(bytes / (threads + 2), Math.min(bytes * 2 / 5, PREFERRED_BYTES)));
    }
}
