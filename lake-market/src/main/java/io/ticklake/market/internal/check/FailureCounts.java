package io.ticklake.market.internal.check;

import io.ticklake.engine.internal.series.DenseIds;
import io.ticklake.internal.Times;
import io.ticklake.market.CheckReport.Failure;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One rule's failures, by series and date. Not thread-safe. */
final class FailureCounts {
    /** The series of a failure that belongs to none. */
    static final int NO_SERIES = -1;

    /** About what a count takes on the heap, together with its line of the report. */
    private static final int COUNT_BYTES = 240;

    private static final long NO_TIME = Long.MAX_VALUE;

    private final CheckedRows rows;
    private final DenseIds indexes = new DenseIds();
    private final List<Count> counts = new ArrayList<>();

    /** Those of one series and date. */
    final class Count {
        final int series;
        private final int day;
        private long failures;
        private long first = NO_TIME;

        private Count(int series, int day) {
            this.series = series;
            this.day = day;
        }

        Failure report(String rule, List<@Nullable Object> seriesValues) {
            return new Failure(
                    seriesValues,
                    LocalDate.ofEpochDay(day),
                    rule,
                    failures,
                    first == NO_TIME
                            ? null
                            : Times.toInstant(first, rows.type.startColumn().type()));
        }
    }

    FailureCounts(CheckedRows rows) {
        this.rows = rows;
    }

    void addRow(int row) {
        add(rows.seriesOf(row), rows.time(row));
    }

    void add(int series, long time) {
        add(series, rows.dayOf(time), time);
    }

    /** A failure of a whole date. */
    void addDay(int series, int day) {
        add(series, day, NO_TIME);
    }

    List<Count> all() {
        return counts;
    }

    long heldBytes() {
        return (long) COUNT_BYTES * counts.size();
    }

    private void add(int series, int day, long time) {
        int index = indexes.idOf((long) series << Integer.SIZE | Integer.toUnsignedLong(day));
        if (index == counts.size()) {
            counts.add(new Count(series, day));
        }
        Count count = counts.get(index);
        count.failures++;
        count.first = Math.min(count.first, time);
    }
}
