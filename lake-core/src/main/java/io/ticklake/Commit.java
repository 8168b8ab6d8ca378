package io.ticklake;

import java.time.Instant;

/**
 * One entry of a table's history.
 *
 * @param time when it was committed; it rises strictly with the version
 * @param operation what it did, such as {@code CREATE TABLE} or {@code WRITE}
 * @param message the writer's own words, or empty
 */
public record Commit(
        long version,
        Instant time,
        String operation,
        String message,
        long rowsAdded,
        long rowsRemoved,
        long filesAdded,
        long filesRemoved) {}
