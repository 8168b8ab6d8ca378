/** A table's log: which files make each version, and how the next version is won. It never opens a data file. */
@NullMarked
package io.ticklake.txlog.internal;

import org.jspecify.annotations.NullMarked;
