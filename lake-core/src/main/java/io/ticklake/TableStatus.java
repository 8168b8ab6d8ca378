package io.ticklake;

import io.ticklake.internal.EnumNames;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/**
 * How fresh a table is, and what holds its bytes. No file counts in more than one of {@code liveBytes}, {@code taggedBytes},
 * {@code oldBytes} and {@code expiredBytes}. Of a {@link Kind#FOREIGN foreign} table only the latest version is counted.
 *
 * @param version the latest version
 * @param lastCommit when that was committed, whether or not it brought a tick
 * @param lastTick the greatest value of the time column; null if the log knows none
 * @param age the time since the newest tick; null if there is none. A tick that was written before its own time counts from
 *     when it was written, so that one bad timestamp cannot keep a table fresh.
 * @param files the data files of the latest version
 * @param smallFiles those of them that {@link Lake#maintain} would merge
 * @param missingFiles those of them that the store does not have, by their paths in the table's folder
 * @param liveBytes the size of the latest version's files
 * @param taggedBytes the size of the other files that tagged versions have
 * @param oldBytes what a vacuum can free once the retention has passed
 * @param expiredBytes what a vacuum would free now
 * @param bytesByTag what each tag holds beyond the live files. A file that two tags share counts for both.
 */
public record TableStatus(
        Kind kind,
        long version,
        Instant lastCommit,
        @Nullable Instant lastTick,
        @Nullable Duration age,
        int files,
        int smallFiles,
        List<String> missingFiles,
        long liveBytes,
        long taggedBytes,
        long oldBytes,
        long expiredBytes,
        SortedMap<String, Long> bytesByTag) {
    /** What a table holds, as far as its spec and the names of its columns tell. */
    public enum Kind {
        /** Trades, quotes, bars or book events. */
        PRICES,
        /** Corporate actions, a universe or rolls. An old row is still in force, and new ones are rare. */
        REFERENCE,
        /** Anything else that TickLake made, such as signals or the runs of a study. */
        OTHER,
        /** Another engine's Delta table. */
        FOREIGN;

        @Override
        public String toString() {
            return EnumNames.spell(this);
        }
    }

    /** Whether the table has no tick, or its {@link #age} is greater than this. */
    public boolean isStale(Duration maxAge) {
        return age == null || age.compareTo(maxAge) > 0;
    }
}
