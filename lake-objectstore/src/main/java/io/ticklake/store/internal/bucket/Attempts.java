package io.ticklake.store.internal.bucket;

import io.ticklake.error.StorageException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnsupportedFeatureException;
import io.ticklake.store.internal.Keys;
import io.ticklake.store.internal.bucket.RequestFailure.Kind;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats the requests of one action on one object while their failures may pass, and words the final error. */
public final class Attempts {
    private static final Logger LOG = LoggerFactory.getLogger(Attempts.class);
    /** A server that cannot be reached is more often mistyped than restarting, so say so soon. */
    private static final int MAX_ATTEMPTS_UNREACHABLE = 5;

    private final Bucket bucket;
    private final Patience patience;
    private final String action;
    private final String location;

    Attempts(Bucket bucket, Patience patience, String action, String location) {
        this.bucket = bucket;
        this.patience = patience;
        this.action = action;
        this.location = location;
    }

    /** Makes a request with no result; {@code count} runs once for each attempt. */
    public void run(Runnable count, Runnable request) {
        call(() -> {
            count.run();
            request.run();
            return true;
        });
    }

    /** Makes a request that counts its own attempts. */
    public <T> T call(Supplier<T> attempt) {
        long start = System.nanoTime();
        for (int made = 1; ; made++) {
            if (Thread.currentThread().isInterrupted()) {
                throw new StorageException(cannot() + "the thread was interrupted", true, null);
            }
            try {
                return attempt.get();
            } catch (RequestFailure failure) {
                boolean late = made > 1
                        && System.nanoTime() - start > patience.deadline().toNanos();
                boolean dead = failure.kind() == Kind.UNREACHABLE && made >= MAX_ATTEMPTS_UNREACHABLE;
                if (!failure.kind().mayPass() || made >= patience.attempts() || late || dead) {
                    throw explain(failure, made);
                }
                LOG.debug("Attempt {} to {} {} failed: {}", made, action, location, failure.getMessage());
                pause(patience.firstPause().toNanos() << (made - 1));
            }
        }
    }

    /** Between half of the longest pause and all of it, so that rivals fall out of step. */
    private static void pause(long longestNanos) {
        try {
            TimeUnit.NANOSECONDS.sleep(ThreadLocalRandom.current().nextLong(longestNanos / 2, longestNanos + 1));
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private TickLakeException explain(RequestFailure failure, int made) {
        String server = bucket.server();
        String detail = " (" + failure.getMessage() + ")";
        return switch (failure.kind()) {
            case NO_OBJECT -> action.equals("read") ? Keys.missing(location) : refused(server + " refused" + detail);
            case NO_BUCKET -> refused("the bucket does not exist at " + server + ". Check its name, or create it");
            case NO_CREDENTIALS ->
                refused("there are no usable credentials" + detail + ". " + bucket.credentialsAdvice());
            case NO_CREDENTIALS_YET ->
                new StorageException(
                        cannot() + "the service that issues its credentials failed " + made + " times in a row" + detail
                                + ". Check the network, or try again later",
                        true,
                        null);
            case DENIED ->
                refused("access was denied by " + server + detail
                        + ". Check that the credentials are current and allow this. " + bucket.credentialsAdvice());
            case UNSUPPORTED ->
                new UnsupportedFeatureException(cannot() + server + " lacks a feature that this needs" + detail);
            case COMPRESSED ->
                new UnsupportedFeatureException(cannot() + "it is stored compressed" + detail
                        + ", so no part of it can be read alone. Download it, and upload it again without compression");
            case CONDITION_FAILED ->
                action.equals("read") ? Keys.replaced(location) : refused(server + " refused" + detail);
            case REJECTED -> refused(server + " refused" + detail);
            case UNREACHABLE ->
                new StorageException(
                        cannot() + server + " cannot be reached" + detail + ". Check the endpoint and the network",
                        true,
                        null);
            case BUSY, UNCLEAR, BARE_404 ->
                new StorageException(
                        cannot() + server + " failed " + made + " times in a row" + detail
                                + ". Check the endpoint, or try again later",
                        true,
                        null);
        };
    }

    private StorageException refused(String reason) {
        return new StorageException(cannot() + reason, false, null);
    }

    private String cannot() {
        return "Cannot " + action + " " + location + ": ";
    }
}
