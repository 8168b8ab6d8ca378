/** What reader and writer agree on: types, statistics and codecs as Parquet spells them. */
@NullMarked
package io.ticklake.parquet.internal.format;

import org.jspecify.annotations.NullMarked;
