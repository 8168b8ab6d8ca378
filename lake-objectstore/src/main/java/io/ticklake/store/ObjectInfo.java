package io.ticklake.store;

import java.time.Instant;

/**
 * An entry of a listing.
 *
 * @param key the whole key, with the prefix that was listed
 * @param bytes the size of the object
 * @param modified when it was written, by which vacuum tells the age of a file that no commit names
 * @param revision what tells it from other objects that have had its key, such as an ETag; empty in a store where only
 *     its size and time do
 */
public record ObjectInfo(String key, long bytes, Instant modified, String revision) {
    /** An entry of a store that has no revisions. */
    public ObjectInfo(String key, long bytes, Instant modified) {
        this(key, bytes, modified, "");
    }
}
