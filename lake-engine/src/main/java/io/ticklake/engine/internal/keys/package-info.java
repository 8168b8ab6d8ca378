/**
 * Finds the ticks that repeat a table's key. Duplicates have one time, and ordered reads never split an instant between
 * batches, so all the work is on one batch at a time: {@code Duplicates} looks within it, and {@code KeyMatcher} in other
 * files. {@code UniqueRows} puts the two together.
 */
@NullMarked
package io.ticklake.engine.internal.keys;

import org.jspecify.annotations.NullMarked;
