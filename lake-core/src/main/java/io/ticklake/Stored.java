package io.ticklake;

import java.time.LocalDate;
import java.util.List;

/**
 * What {@link Lake#store} did. Days are the table's trading dates, in order; a bar's is that of its start.
 *
 * @param version the version that it committed or, if nothing had changed, the one that it found up to date
 * @param rowsAdded the rows of the days that were added and redone
 * @param rowsRemoved the rows that the redone days had before
 * @param rowsSkipped rows of the query that were not stored, because of the table's {@link TickKey key}
 * @param filesAdded the data files that it added
 * @param filesRemoved the data files that it took out
 * @param daysAdded the days on which the table had no rows of this query
 * @param daysRedone the days whose rows were replaced or removed
 * @param daysKept the days that stay as they were stored, because the input no longer has their ticks
 * @param daysOutdated those of the kept days for which the input has new or rewritten files. They cannot be redone from
 *     what is left, so they may lack a correction.
 */
public record Stored(
        long version,
        long rowsAdded,
        long rowsRemoved,
        long rowsSkipped,
        long filesAdded,
        long filesRemoved,
        List<LocalDate> daysAdded,
        List<LocalDate> daysRedone,
        List<LocalDate> daysKept,
        List<LocalDate> daysOutdated) {}
