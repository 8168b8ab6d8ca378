package io.ticklake;

import java.time.Instant;
import java.util.Map;

/**
 * One entry of a table's history.
 *
 * @param version the version that it made
 * @param time when it was committed; it rises strictly with the version
 * @param operation what it did, such as {@code WRITE}, {@code DELETE}, {@code OPTIMIZE} or {@code TAG}
 * @param message the writer's own words; failing those, the filter, tag or column that it was about, or empty
 * @param metadata the keys and values that its writer gave it, sorted by key
 * @param rowsAdded new rows, without those that were only copied into another file; a restore counts whole files
 * @param rowsRemoved rows that are gone, counted in the same way
 * @param rowsSkipped rows that were written but not stored, because of the table's {@link TickKey key}
 * @param filesAdded the data files that it added
 * @param filesRemoved the data files that it took out
 * @param repeat true when a write was dropped because its batch had landed before; the rest describes that earlier
 *     commit
 */
public record Commit(
        long version,
        Instant time,
        String operation,
        String message,
        Map<String, String> metadata,
        long rowsAdded,
        long rowsRemoved,
        long rowsSkipped,
        long filesAdded,
        long filesRemoved,
        boolean repeat) {}
