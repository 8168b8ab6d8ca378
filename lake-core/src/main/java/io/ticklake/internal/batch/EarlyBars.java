package io.ticklake.internal.batch;

import io.ticklake.internal.Times;

/** The rule that bars keep: none ends before it starts. */
public final class EarlyBars {
    private EarlyBars() {}

    /** The first row that ends before it starts, and so would replay before it could be known; -1 if there is none. */
    public static int firstEndingEarly(LongVector starts, LongVector ends) {
        long startUnit = Times.nanosPerUnit(starts.type());
        long endUnit = Times.nanosPerUnit(ends.type());
        for (int row = 0; row < starts.size(); row++) {
            long start = starts.values()[row];
            long end = ends.values()[row];
            // Dividing the finer of the two cannot overflow. A start is rounded up, and an end down.
            if (startUnit < endUnit) {
                start = Math.floorDiv(start, endUnit) + Long.signum(Math.floorMod(start, endUnit));
            } else if (endUnit < startUnit) {
                end = Math.floorDiv(end, startUnit);
            }
            if (end < start && !ends.isNull(row) && !starts.isNull(row)) {
                return row;
            }
        }
        return -1;
    }

    /** Says what is wrong with a row that {@link #firstEndingEarly ends early}, and what settles it. */
    public static String describeEarlyEnd(LongVector starts, LongVector ends, int row) {
        return "the bar of " + Values.get(starts, row) + " ends before it starts, at " + Values.get(ends, row)
                + ", and bars replay at their end. If the rows are ticks, keep them in a new table made with"
                + " TableSpec.bars(false) or import --bars none";
    }
}
