package io.ticklake;

import java.time.LocalDate;
import java.util.List;

/**
 * What sets a version apart from another. Rows are compared by value, so a compaction changes files but no rows, and a
 * corrected tick counts as one row removed and one added.
 *
 * @param dates the trading dates whose rows differ or replay in another order, oldest first
 */
public record Diff(
        long fromVersion,
        long toVersion,
        List<Column> columnsAdded,
        List<Column> columnsRemoved,
        List<Snapshot.DataFile> filesAdded,
        List<Snapshot.DataFile> filesRemoved,
        List<DateChange> dates) {
    /**
     * The rows of one trading date that only one of the versions has.
     *
     * @param rowsReordered rows that both have, but that replay in another order among the ticks of their instant
     */
    public record DateChange(LocalDate date, long rowsAdded, long rowsRemoved, long rowsReordered) {}

    /** The rows that only {@code toVersion} has, over all dates. */
    public long rowsAdded() {
        return dates.stream().mapToLong(DateChange::rowsAdded).sum();
    }

    /** The rows that only {@code fromVersion} has, over all dates. */
    public long rowsRemoved() {
        return dates.stream().mapToLong(DateChange::rowsRemoved).sum();
    }

    /** The rows that replay in another order, over all dates. */
    public long rowsReordered() {
        return dates.stream().mapToLong(DateChange::rowsReordered).sum();
    }
}
