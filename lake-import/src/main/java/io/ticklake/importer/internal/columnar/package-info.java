/** Parquet files, Arrow IPC files and Delta tables as sources. */
@NullMarked
package io.ticklake.importer.internal.columnar;

import org.jspecify.annotations.NullMarked;
