package io.ticklake.store;

import io.ticklake.store.internal.LatencyStore;
import io.ticklake.store.internal.LocalStore;
import io.ticklake.store.internal.Locations;
import io.ticklake.store.internal.MemoryStore;
import io.ticklake.store.internal.bucket.BucketLocation;
import io.ticklake.store.internal.cache.CachedStore;
import io.ticklake.store.internal.cloud.Clouds;
import java.net.URI;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;

/**
 * Opens stores, which are thread-safe and which the caller closes. Opening sends a store no request and creates nothing
 * in it.
 */
public final class Stores {
    private Stores() {}

    /**
     * The store at a folder's path, a {@code file:} URI, {@code s3://bucket/prefix} or {@code gs://bucket/prefix}.
     * Credentials come from the SDK's usual chain. {@code AWS_ENDPOINT_URL} and {@code STORAGE_EMULATOR_HOST} are obeyed.
     * For a requester-pays bucket, set {@code AWS_REQUEST_PAYER=requester}, or {@code GS_USER_PROJECT} to the project that pays.
     *
     * @throws io.ticklake.error.UnsupportedFeatureException if the location's SDK is not on the class path
     */
    public static ObjectStore open(String location) {
        return BucketLocation.isBucket(location)
                ? Clouds.open(BucketLocation.parse(location), null)
                : local(Locations.localPath(location));
    }

    /** An {@code s3://} or {@code gs://} location on another server, such as MinIO or an emulator. */
    public static ObjectStore open(String location, URI endpoint) {
        return Clouds.open(BucketLocation.parse(location), endpoint);
    }

    /** A folder, which the first write creates. To take commits, its file system must have hard links. */
    public static ObjectStore local(Path folder) {
        return new LocalStore(Locations.requireLocal(folder, "A location that is given as a Path"));
    }

    /** An empty store on the heap. Its objects outlive {@code close}, so one store can serve several lakes. */
    public static ObjectStore memory() {
        return memory(Clock.systemUTC());
    }

    /** As {@link #memory()}, with modification times from {@code clock}. */
    public static ObjectStore memory(Clock clock) {
        return new MemoryStore(clock);
    }

    /**
     * Makes a store behave like a distant bucket: every request waits first, and readers plan as for a bucket. Closing
     * the result closes {@code store}.
     */
    public static ObjectStore withLatency(ObjectStore store, Duration perRequest) {
        return new LatencyStore(store, perRequest);
    }

    /**
     * Keeps the ranges that are read in a private folder, which one user's processes may share, dropping the least recently
     * used beyond {@code maxBytes}. A hit counts no request and no bytes. Scans say which file of a name they mean, by an
     * {@link ObjectIdentity}. What {@code getRange} and {@code getSuffix} read by key alone is never checked against the
     * store, so an object that is read in ranges must never be replaced. Closing the result closes {@code store}.
     */
    public static ObjectStore cached(ObjectStore store, Path folder, long maxBytes) {
        return new CachedStore(store, Locations.requireLocal(folder, "The cache's folder"), maxBytes);
    }
}
