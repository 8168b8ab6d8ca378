/** What is there: the symbols of a selection, those that it lacks, and its coverage by date. */
@NullMarked
package io.ticklake.engine.internal.inventory;

import org.jspecify.annotations.NullMarked;
