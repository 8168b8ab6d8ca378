/**
 * From rows in any order to sorted data files: check, sort or spill, cut into slices, encode on all cores, upload.
 *
 * <p>Rows go from {@code Appender} to {@code TableWrite} (by way of {@code SpilledRuns} if they are too many),
 * {@code OrderedWriter}, {@code Segment} and {@code FileSink}. A rewrite has its rows in order, and enters at
 * {@code OrderedWriter}.
 */
@NullMarked
package io.ticklake.engine.internal.write;

import org.jspecify.annotations.NullMarked;
