/** Turns vendors' factors, ticker histories and columns of events into rows of an actions table. */
@NullMarked
package io.ticklake.importer.internal.actions;

import org.jspecify.annotations.NullMarked;
