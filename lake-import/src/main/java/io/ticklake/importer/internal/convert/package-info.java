/**
 * Applies a {@code FieldMapping}, and guesses nothing.
 *
 * <p>{@code Converter} parses pieces side by side, and then settles them in the file's order, since near midnight or a clock
 * change a row's time depends on the rows before it.
 */
@NullMarked
package io.ticklake.importer.internal.convert;

import org.jspecify.annotations.NullMarked;
