package io.ticklake.engine.internal.scan;

import java.util.List;

/**
 * Consecutive row groups of an unordered scan.
 *
 * @param batchRows how many rows to hand over at a time
 * @param resultBytes how much its sink may hold before the consumer has to take it
 */
public record ScanJob(List<Part> parts, int batchRows, long resultBytes, long memoryBytes) implements Job {}
