/** Rows in memory: columns of reused primitive arrays, on which every hot path works. */
@NullMarked
package io.ticklake.internal.batch;

import org.jspecify.annotations.NullMarked;
