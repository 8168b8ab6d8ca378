package io.ticklake.importer.internal.value;

import io.ticklake.internal.Times;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import java.util.IntSummaryStatistics;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The offsets of one zone, by wall-clock time. It remembers the stretch between two clock changes that it last met, so nearly
 * every answer takes two comparisons. Not thread-safe.
 */
public final class LocalTimes {
    private static final long SECONDS_PER_DAY = 86_400;

    private final ZoneRules rules;

    // Wall-clock seconds from steadyFrom up to steadyUntil have the one offset steadyOffset.
    private long steadyFrom;
    private long steadyUntil;
    private int steadyOffset;

    public LocalTimes(ZoneRules rules) {
        this.rules = rules;
    }

    /** The clock change that skips or repeats a wall-clock second; or null, and then {@link #offsetSeconds} is its offset. */
    public @Nullable ZoneOffsetTransition changeAt(long localSecond) {
        if (localSecond >= steadyFrom && localSecond < steadyUntil) {
            return null;
        }
        LocalDateTime local = LocalDateTime.ofEpochSecond(localSecond, 0, ZoneOffset.UTC);
        ZoneOffsetTransition change = rules.getTransition(local);
        if (change == null) {
            steadyOffset = rules.getOffset(local).getTotalSeconds();
            Instant instant = Instant.ofEpochSecond(localSecond - steadyOffset);
            ZoneOffsetTransition last = rules.previousTransition(instant.plusSeconds(1));
            ZoneOffsetTransition next = rules.nextTransition(instant);
            steadyFrom = last == null
                    ? Long.MIN_VALUE
                    : last.toEpochSecond() + offsets(last).getMax();
            steadyUntil = next == null
                    ? Long.MAX_VALUE
                    : next.toEpochSecond() + offsets(next).getMin();
        }
        return change;
    }

    /** The offset of the last time for which {@link #changeAt} gave null. */
    public int offsetSeconds() {
        return steadyOffset;
    }

    /** The nanoseconds from 1970 to a time of a day, less an offset. With none, that is the time on the wall clock. */
    public static long atOffset(long epochDay, long nanoOfDay, int offsetSeconds) {
        try {
            return Math.addExact(
                    Math.multiplyExact(epochDay * SECONDS_PER_DAY - offsetSeconds, Times.NANOS_PER_SECOND), nanoOfDay);
        } catch (ArithmeticException e) {
            throw outOfRange();
        }
    }

    public static BadValue outOfRange() {
        return new BadValue("is outside the years 1677 to 2262, which epoch nanoseconds span");
    }

    /** For a time that a clock change skips. */
    public static BadValue skipped(ZoneId zone) {
        return new BadValue("does not exist in " + zone + ", whose clocks went forward then; give the --zone that the "
                + "file really has, such as a fixed offset");
    }

    private static IntSummaryStatistics offsets(ZoneOffsetTransition change) {
        return IntStream.of(
                        change.getOffsetBefore().getTotalSeconds(),
                        change.getOffsetAfter().getTotalSeconds())
                .summaryStatistics();
    }
}
