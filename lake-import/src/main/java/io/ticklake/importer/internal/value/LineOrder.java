package io.ticklake.importer.internal.value;

/** The order in which a file lists ticks of one time. */
public enum LineOrder {
    OLDEST_FIRST,
    NEWEST_FIRST
}
