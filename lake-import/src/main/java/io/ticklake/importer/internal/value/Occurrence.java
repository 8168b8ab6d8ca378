package io.ticklake.importer.internal.value;

/** One of the two instants that have the same local time when clocks go back. */
public enum Occurrence {
    FIRST,
    SECOND
}
