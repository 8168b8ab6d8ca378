package io.ticklake.store.internal;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.StorageException;
import io.ticklake.store.ObjectStore;
import io.ticklake.store.ReadHints;
import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Delays each request in its caller's thread, so that requests made side by side wait side by side. */
public final class LatencyStore extends ForwardingStore {
    private final Duration perRequest;

    public LatencyStore(ObjectStore store, Duration perRequest) {
        super(store);
        if (perRequest.isNegative()) {
            throw new InvalidInputException("The latency must be zero or more, not " + perRequest);
        }
        this.perRequest = perRequest;
    }

    @Override
    protected void beforeRequest() {
        try {
            TimeUnit.NANOSECONDS.sleep(perRequest.toNanos());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new StorageException("A request to " + locate("") + " was interrupted", true, e);
        }
    }

    @Override
    public ReadHints readHints() {
        return new ReadHints(
                ReadHints.BUCKET.mergeGapBytes(),
                ReadHints.BUCKET.parallelRequests(),
                super.readHints().cached());
    }
}
