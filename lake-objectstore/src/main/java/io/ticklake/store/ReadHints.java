package io.ticklake.store;

/**
 * What a request costs in a store, as advice to readers.
 *
 * @param mergeGapBytes how many unwanted bytes are worth reading to save one request
 * @param parallelRequests how many requests to keep in flight ahead of need; 0 if reads are too quick for that to pay
 * @param cached whether a cache may answer a read without a request
 */
public record ReadHints(int mergeGapBytes, int parallelRequests, boolean cached) {
    /** Hints for a store with no cache. */
    public ReadHints(int mergeGapBytes, int parallelRequests) {
        this(mergeGapBytes, parallelRequests, false);
    }
    /** For local disk and memory: read exactly what is needed, when it is needed. */
    public static final ReadHints LOCAL = new ReadHints(0, 0);

    /** For S3 and GCS, where a request takes tens of milliseconds and is billed. */
    public static final ReadHints BUCKET = new ReadHints(1 << 20, 32);
}
