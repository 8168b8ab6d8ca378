package io.ticklake.store.internal.bucket;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.Meter;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.PutOutcome;
import io.ticklake.store.internal.Keys;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Put-if-absent with its three outcomes. Some S3-compatible servers accept the condition and ignore it, which would let
 * one commit overwrite another, so the server has to refuse one put before it is trusted with any.
 */
final class ConditionalPuts {
    /** The probe stays where it is, so that later processes need one request, and none can disturb another's check. */
    private static final String PROBE = ".ticklake-probe";

    private static final byte[] PROBE_CONTENT = "TickLake checks put-if-absent against this object.\n".getBytes(UTF_8);

    private final BucketLocation location;
    private final Bucket bucket;
    private final Patience patience;
    private boolean trusted;

    ConditionalPuts(BucketLocation location, Bucket bucket, Patience patience) {
        this.location = location;
        this.bucket = bucket;
        this.patience = patience;
    }

    static boolean isProbe(String key) {
        return key.equals(PROBE) || key.endsWith("/" + PROBE);
    }

    PutOutcome put(String key, byte[] content, Meter meter) {
        Attempts attempts = new Attempts(bucket, patience, "write", location.locate(key));
        checkServer(key, attempts, meter);
        AtomicBoolean mayHaveLanded = new AtomicBoolean();
        try {
            return attempts.call(() -> attempt(key, content, mayHaveLanded, meter));
        } catch (TickLakeException e) {
            if (mayHaveLanded.get()) {
                return PutOutcome.UNKNOWN;
            }
            throw e;
        }
    }

    /** The probe goes beside the key, where the caller is known to need the right to write. */
    private synchronized void checkServer(String key, Attempts attempts, Meter meter) {
        String probe = Keys.folderOf(key) + PROBE;
        for (int puts = 0; puts < 2 && !trusted; puts++) {
            trusted =
                    attempts.call(() -> attempt(probe, PROBE_CONTENT, new AtomicBoolean(), meter)) == PutOutcome.EXISTS;
        }
        if (!trusted) {
            throw new UnsupportedFeatureException("Cannot write " + location.locate(key) + ": " + bucket.server()
                    + " ignores the put-if-absent condition, so commits could overwrite each other."
                    + " Use a server that supports conditional writes");
        }
    }

    private PutOutcome attempt(String key, byte[] content, AtomicBoolean mayHaveLanded, Meter meter) {
        meter.countPut(content.length);
        try {
            bucket.put(location.name(key), content, content.length, true);
            return PutOutcome.CREATED;
        } catch (RequestFailure failure) {
            if (failure.kind() == Kind.CONDITION_FAILED) {
                return PutOutcome.EXISTS;
            }
            if (failure.kind().mayHaveLanded()) {
                mayHaveLanded.set(true);
            }
            throw failure;
        }
    }
}
