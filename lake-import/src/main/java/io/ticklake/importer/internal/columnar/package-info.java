/** Parquet and Arrow IPC files as sources. */
@NullMarked
package io.ticklake.importer.internal.columnar;

import org.jspecify.annotations.NullMarked;
