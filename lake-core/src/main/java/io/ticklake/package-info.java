/** The TickLake API: lakes, tables, snapshots, scans and the values that describe them. */
@NullMarked
package io.ticklake;

import org.jspecify.annotations.NullMarked;
