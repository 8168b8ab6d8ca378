/** Batches to Parquet. Row groups are encoded on any thread, then laid into a file in order. */
@NullMarked
package io.ticklake.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
