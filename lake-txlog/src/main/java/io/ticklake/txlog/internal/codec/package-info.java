/** How TickLake's specs, files and statistics are spelled in Delta's actions. */
@NullMarked
package io.ticklake.txlog.internal.codec;

import org.jspecify.annotations.NullMarked;
