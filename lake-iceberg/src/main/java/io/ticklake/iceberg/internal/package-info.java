/** Writes and expires a table's Iceberg metadata. Start at {@link io.ticklake.iceberg.internal.Exporter}. */
@NullMarked
package io.ticklake.iceberg.internal;

import org.jspecify.annotations.NullMarked;
