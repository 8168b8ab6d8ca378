/** Parquet to batches. Open a {@code ParquetFile}, make a {@code RowGroupPlan} for each row group, fetch its {@code ByteRanges} and hand both to a {@code RowGroupReader}. */
@NullMarked
package io.ticklake.parquet.internal.read;

import org.jspecify.annotations.NullMarked;
