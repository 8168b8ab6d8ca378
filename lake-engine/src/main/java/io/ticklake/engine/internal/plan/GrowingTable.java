package io.ticklake.engine.internal.plan;

import io.ticklake.internal.FileEntry;
import java.util.List;

/** A table as the scans of a live cursor see it. */
public interface GrowingTable {
    /** The version that they read. The cursor's listener has heard of all that it changed in the rows read so far. */
    long version();

    /** The files of that version. */
    List<FileEntry> files();

    /** The files of the newest version, for looking up the past. */
    List<FileEntry> newestFiles();

    /** A commit that changes rows from before this time, in epoch nanoseconds, is from now on a revision. */
    void markRead(long nanos);

    /** Moves on to the newest version, and reports the revisions on the way. False if there is no newer one. */
    boolean catchUp();
}
