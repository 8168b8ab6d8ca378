/**
 * Turns the first rows of a file, and the settings, into a {@code FieldMapping}. A guess is accepted only where exactly one
 * reading fits; otherwise the refusal names the option that settles it.
 *
 * <p>Start at {@code Detector}. {@code NewTable} finds the columns of a table that is yet to be made, and {@code TableMemory}
 * what a table keeps for its next import.
 */
@NullMarked
package io.ticklake.importer.internal.detect;

import org.jspecify.annotations.NullMarked;
