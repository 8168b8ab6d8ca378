/**
 * How the fields of one file become the columns of one table, with nothing left to guess.
 *
 * <p>Detection makes a {@code FieldMapping}, and conversion applies it.
 */
@NullMarked
package io.ticklake.importer.internal.mapping;

import org.jspecify.annotations.NullMarked;
