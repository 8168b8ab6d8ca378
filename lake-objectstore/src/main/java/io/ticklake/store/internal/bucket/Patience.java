package io.ticklake.store.internal.bucket;

import java.time.Duration;

/**
 * How long a request is persisted with.
 *
 * @param attempts the most attempts at one request
 * @param firstPause the longest pause after the first attempt; it doubles with each further one
 * @param deadline after this long only a request's second attempt may still start
 * @param silence how long a server may take to connect, or to send its next bytes
 */
public record Patience(int attempts, Duration firstPause, Duration deadline, Duration silence) {
    /** Waits out up to 13 s of throttling, and gives up on a silent server after 30 s. */
    public static final Patience DEFAULT =
            new Patience(8, Duration.ofMillis(100), Duration.ofSeconds(20), Duration.ofSeconds(15));
}
