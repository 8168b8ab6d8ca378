package io.ticklake.engine.internal.stored;

import io.ticklake.Session;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.plan.TimeRange;
import io.ticklake.engine.internal.scan.FileSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Tells by their rows which days of an input are as they were, although an expiry or a compaction has rewritten their files. A
 * query that looks back must not compute those again: the earlier ticks may have expired, and right rows would be replaced.
 *
 * @param byDay the {@link DayHashes hash} of each day's rows, which is current from the earliest start that the query's
 *     range has had, up to its end
 * @param same the times that have other files than at the last run, but the same rows
 * @param differ whether any day that has not expired has other rows
 */
record InputRows(SpanHashes byDay, TimeSet same, boolean differ) {
    /**
     * Reads the days that have other files, or no current hash.
     *
     * @param lastRange null if there was no run
     */
    static InputRows of(
            StoredQuery query,
            FileSet input,
            TimeSet rewritten,
            @Nullable TimeRange lastRange,
            SpanHashes before,
            long horizon) {
        Session session = input.table().session();
        long first =
                before.bySpan().keySet().stream().mapToLong(TimeRange::start).reduce(Long.MAX_VALUE, Math::min);
        TimeSet days = daysOf(query.range(), first, session);
        // Before its first hashes, a run has left none current.
        TimeSet known =
                lastRange == null || before.bySpan().isEmpty() ? TimeSet.NONE : daysOf(lastRange, first, session);
        TimeSet read = days.intersect(rewritten.union(days.minus(known)));
        DayHashes hashes = DayHashes.read(input, read, query.symbolsOf(input), false);

        Map<TimeRange, Long> byDay = new HashMap<>(before.bySpan());
        byDay.keySet().removeIf(read::overlaps);
        byDay.putAll(hashes.byDay().bySpan());
        SpanHashes now = new SpanHashes(byDay);
        List<TimeRange> differing = now.differences(before).toList();
        TimeSet changed = timesOf(differing.stream(), input);
        return new InputRows(
                now, read.intersect(known).minus(changed), differing.stream().anyMatch(day -> day.start() >= horizon));
    }

    /** The times that some days' rows of a table cover. A day's bars may end on any later one. */
    static TimeSet timesOf(Stream<TimeRange> days, FileSet table) {
        return TimeSet.of(RowType.of(table.table()).isBars() ? days.map(TimeRange::withoutEnd) : days);
    }

    private static TimeSet daysOf(TimeRange range, long firstHashed, Session session) {
        return TimeSet.of(new TimeRange(Math.min(range.start(), firstHashed), range.end()))
                .inWholeDays(session);
    }
}
