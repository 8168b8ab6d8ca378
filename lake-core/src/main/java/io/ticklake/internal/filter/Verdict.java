package io.ticklake.internal.filter;

/** How many rows of a file, row group or page match a predicate, as far as its statistics tell. */
public enum Verdict {
    /** No row: skip them. */
    NONE,
    /** Not settled: read them and test each. */
    SOME,
    /** Every row: take them untested. */
    ALL
}
