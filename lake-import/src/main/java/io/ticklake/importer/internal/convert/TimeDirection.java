package io.ticklake.importer.internal.convert;

import io.ticklake.error.InvalidInputException;
import io.ticklake.importer.internal.setting.Setting;
import io.ticklake.importer.internal.value.LineOrder;
import io.ticklake.internal.batch.LongVector;
import org.jspecify.annotations.Nullable;

/**
 * Watches which way a file's times run. Ticks that tie replay in the order of their lines, which is the wrong way round if
 * the file is newest first, and the right way if a stable sort made it so.
 */
final class TimeDirection {
    private final @Nullable LineOrder given;
    private final boolean sequenced;
    private long forward;
    private long backward;
    private @Nullable String firstTie;

    /** In a {@code sequenced} table, a column orders the ties. */
    TimeDirection(@Nullable LineOrder given, boolean sequenced) {
        this.given = given;
        this.sequenced = sequenced;
    }

    void count(LongVector times, PreviousTimes previousTimes, RowFaults faults) {
        long[] values = times.values();
        long[] previous = previousTimes.byRow();
        for (int row = 0; row < times.size(); row++) {
            if (values[row] > previous[row]) {
                forward += previous[row] == PreviousTimes.NONE ? 0 : 1;
            } else if (values[row] < previous[row]) {
                backward++;
            } else if (firstTie == null) {
                firstTie = faults.timeAt(row);
            }
        }
    }

    void finish() {
        if (firstTie == null || sequenced) {
            return;
        } else if (given == null && backward > 2 * forward) {
            throw new InvalidInputException(
                    firstTie + " ties with an earlier line, and the file runs from new to old; give "
                            + Setting.ORDER.with(LineOrder.NEWEST_FIRST) + " if ties do so too, or else "
                            + Setting.ORDER.with(LineOrder.OLDEST_FIRST));
        } else if (given == LineOrder.NEWEST_FIRST && forward > 2 * backward) {
            throw new InvalidInputException("it runs from old to new, but was taken to be newest first; give "
                    + Setting.ORDER.with(LineOrder.OLDEST_FIRST));
        }
    }
}
