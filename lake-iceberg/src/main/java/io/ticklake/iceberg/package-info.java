/** Makes a table readable as Apache Iceberg. Start at {@link io.ticklake.iceberg.Iceberg}. */
@NullMarked
package io.ticklake.iceberg;

import org.jspecify.annotations.NullMarked;
