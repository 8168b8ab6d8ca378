/** Bulk loads: which files, in what order, in which commits, and each exactly once. */
@NullMarked
package io.ticklake.importer.internal.load;

import org.jspecify.annotations.NullMarked;
