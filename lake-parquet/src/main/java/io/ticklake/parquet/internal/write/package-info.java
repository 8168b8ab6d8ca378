/**
 * Batches to Parquet. Row groups are encoded on any thread, then laid into a file in order.
 *
 * <p>Start at {@code RowGroupEncoder}, which has {@code PageEncoder} choose each column's encoding, and go on to
 * {@code ParquetWriter}.
 */
@NullMarked
package io.ticklake.parquet.internal.write;

import org.jspecify.annotations.NullMarked;
