package io.ticklake.market;

import java.time.Instant;

/**
 * One row of a test feed, with Databento's letters for its action. {@code L} sets a level, {@code S} is part of a snapshot,
 * {@code D} removes an order, and {@code B} replaces a side.
 */
record Event(
        Instant time,
        String symbol,
        String venue,
        char action,
        boolean bid,
        long cents,
        long size,
        long id,
        boolean gap) {
    String series() {
        return symbol + "/" + venue;
    }
}
