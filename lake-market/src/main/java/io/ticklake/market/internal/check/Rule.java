package io.ticklake.market.internal.check;

/** One rule during one check. It sees each series' rows in order. Not thread-safe. */
abstract class Rule {
    final CheckedRows rows;
    final FailureCounts failures;

    Rule(CheckedRows rows) {
        this.rows = rows;
        this.failures = new FailureCounts(rows);
    }

    /** What fails it, in words. */
    abstract String describe();

    /** Counts the failures in the batch that {@link #rows} shows. */
    abstract void check();

    /** Whether it has a use for the rows before the checked ones. */
    boolean recalls() {
        return false;
    }

    /** Learns from a batch of those. It has prices only if they are bars. */
    void recall() {}

    /** Counts what could only be judged after the last row. {@code charge} pays for the failures so far, should there be many. */
    void finish(Runnable charge) {}

    /** About how much state it keeps for each series. */
    long bytesPerSeries() {
        return 0;
    }
}
