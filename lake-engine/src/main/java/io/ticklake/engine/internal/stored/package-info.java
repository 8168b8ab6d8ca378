/**
 * Keeps a stored query up to date: finds the days that may have changed since its last run, and which of those have.
 *
 * <p>Start at {@code Revision}. {@code QueryMemory} is what the table's log records of earlier runs, {@code InputChanges}
 * compares that with the inputs' files, and {@code Dependencies} asks the planner how far a change reaches.
 */
@NullMarked
package io.ticklake.engine.internal.stored;

import org.jspecify.annotations.NullMarked;
