/**
 * Scans over whatever lies in a lake: other writers' Delta tables, Parquet files and Hive-style folders.
 *
 * <p>Start at {@code SourceOpener}.
 */
@NullMarked
package io.ticklake.engine.internal.foreign;

import org.jspecify.annotations.NullMarked;
