/** Parquet's value encodings, a whole page at a time, between byte arrays and primitive arrays. */
@NullMarked
package io.ticklake.parquet.internal.encoding;

import org.jspecify.annotations.NullMarked;
