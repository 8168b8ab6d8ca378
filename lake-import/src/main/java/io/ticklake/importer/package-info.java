/** Files and synthetic ticks into a table, and scans out to files. */
@NullMarked
package io.ticklake.importer;

import org.jspecify.annotations.NullMarked;
