package io.ticklake.importer;

/**
 * How far a load has come.
 *
 * @param fraction the part of the files' bytes that is done, from 0 to 1
 */
public record ImportProgress(long rows, double fraction) {}
