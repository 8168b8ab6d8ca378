/**
 * Rows in memory: columns of reused primitive arrays, on which every hot path works.
 *
 * <p>Start at {@code Vector}. A {@code Batch} is one for each column, and {@code Values} moves single Java values in
 * and out.
 */
@NullMarked
package io.ticklake.internal.batch;

import org.jspecify.annotations.NullMarked;
