package io.ticklake.store;

import java.time.Instant;

/**
 * An entry of a listing.
 *
 * @param key the whole key, with the prefix that was listed
 * @param bytes the size of the object
 * @param modified when it was written, by which vacuum tells the age of a file that no commit names
 */
public record ObjectInfo(String key, long bytes, Instant modified) {}
