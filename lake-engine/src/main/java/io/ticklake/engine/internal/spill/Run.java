package io.ticklake.engine.internal.spill;

/**
 * Rows in time order, as the blocks between two offsets of a spill file.
 *
 * @param largestBlockBytes the most that one of its blocks takes in a merge's window
 */
record Run(long start, long end, long largestBlockBytes) {}
