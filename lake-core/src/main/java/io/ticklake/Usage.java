package io.ticklake;

/**
 * Requests made to a store, retries included, and the payload bytes that they moved.
 *
 * @param dataBytesRead the part of {@code bytesRead} that was data pages: no log, footers or indexes
 * @param replayCacheHits how many parts of ordered reads, usually a day each, came from the replay cache
 * @param replayCacheMisses how many the cache lacked or held damaged, so that they came from the store
 */
public record Usage(
        long gets,
        long puts,
        long lists,
        long deletes,
        long bytesRead,
        long bytesWritten,
        long dataBytesRead,
        long replayCacheHits,
        long replayCacheMisses) {
    /** This and another meter's usage together. */
    public Usage plus(Usage other) {
        return new Usage(
                gets + other.gets,
                puts + other.puts,
                lists + other.lists,
                deletes + other.deletes,
                bytesRead + other.bytesRead,
                bytesWritten + other.bytesWritten,
                dataBytesRead + other.dataBytesRead,
                replayCacheHits + other.replayCacheHits,
                replayCacheMisses + other.replayCacheMisses);
    }

    /** What was used since an earlier reading of the same meter. */
    public Usage minus(Usage earlier) {
        return new Usage(
                gets - earlier.gets,
                puts - earlier.puts,
                lists - earlier.lists,
                deletes - earlier.deletes,
                bytesRead - earlier.bytesRead,
                bytesWritten - earlier.bytesWritten,
                dataBytesRead - earlier.dataBytesRead,
                replayCacheHits - earlier.replayCacheHits,
                replayCacheMisses - earlier.replayCacheMisses);
    }

    /** What these requests cost, in US dollars. Deletes are free. */
    public double usd(Prices prices) {
        return (gets * prices.usdPerThousandGets()
                        + puts * prices.usdPerThousandPuts()
                        + lists * prices.usdPerThousandLists())
                / 1000;
    }

    /** What a store charges for requests. */
    public record Prices(double usdPerThousandGets, double usdPerThousandPuts, double usdPerThousandLists) {
        /** The list prices of S3 Standard (us-east-1) and GCS Standard (one region) in late 2026. */
        public static final Prices STANDARD = new Prices(0.0004, 0.005, 0.005);
    }
}
