package io.ticklake.txlog.internal;

import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * When each version was committed. Times are written inside the commits, so a copy has the same ones, and they rise
 * strictly, so they can be searched.
 *
 * <p>A writer whose clock is behind the last commit takes the next millisecond. After a commit from a clock that was far
 * ahead, that would keep all later times wrong. So such a writer takes its own time instead, and records a reset. Every
 * version before a reset counts as committed before it, whatever time its commit holds.
 */
final class CommitTimes {
    /** Clocks that differ by less than this agree. */
    static final Duration TOLERANCE = Duration.ofMinutes(1);

    /** A clock that steps back is far more common than one that is ahead by this much. */
    private static final long FAR_AHEAD_MILLIS = Duration.ofDays(1).toMillis();

    private final LogFolder folder;
    private final LogState latest;

    /** For each reset, the least {@code time - version} among it and the later ones. */
    private final NavigableMap<Long, Long> ceilings = new TreeMap<>();

    CommitTimes(LogFolder folder, LogState latest) {
        this.folder = folder;
        this.latest = latest;
        long ceiling = Long.MAX_VALUE;
        for (Map.Entry<Long, Long> reset :
                latest.marks().clockResets().descendingMap().entrySet()) {
            ceiling = Math.min(ceiling, reset.getValue() - reset.getKey());
            ceilings.put(reset.getKey(), ceiling);
        }
    }

    /** The time of a version whose commit holds {@code writtenMillis}. */
    long millisOf(long version, long writtenMillis) {
        Map.Entry<Long, Long> ceiling = ceilings.higherEntry(version);
        return ceiling == null ? writtenMillis : Math.min(writtenMillis, ceiling.getValue() + version);
    }

    Instant timeOf(long version) {
        return Instant.ofEpochMilli(millisOf(version));
    }

    /** The last version from {@code oldest} on that was committed at or before an instant. */
    OptionalLong versionAt(Instant time, long oldest) {
        if (!latest.time().isAfter(time)) {
            return OptionalLong.of(latest.version());
        }
        long firstAfter = Versions.firstWhere(
                oldest, latest.version(), version -> timeOf(version).isAfter(time));
        return firstAfter <= oldest ? OptionalLong.empty() : OptionalLong.of(firstAfter - 1);
    }

    /** The time for the next commit. If it is before that of the latest, the commit has to record a reset. */
    long next(long nowMillis) {
        long rising = Math.max(nowMillis, latest.timeMillis() + 1);
        if (rising - nowMillis <= FAR_AHEAD_MILLIS) {
            return rising;
        }
        OptionalLong lastSound = versionAt(Instant.ofEpochMilli(nowMillis).plus(TOLERANCE), folder.oldestCommit());
        if (lastSound.isEmpty()) {
            return rising;
        }
        // Their clock was wrong if the log leaps far past our time, and has run on for less than it leapt. Otherwise
        // ours is.
        long leapMillis = millisOf(lastSound.getAsLong() + 1);
        long lead = leapMillis - nowMillis;
        return lead > FAR_AHEAD_MILLIS && latest.timeMillis() - leapMillis < lead
                ? Math.max(nowMillis, millisOf(lastSound.getAsLong()) + latest.version() - lastSound.getAsLong() + 1)
                : rising;
    }

    private long millisOf(long version) {
        return version == latest.version()
                ? latest.timeMillis()
                : millisOf(version, folder.commit(version).timeMillis());
    }
}
