/**
 * Databento Binary Encoding (DBN), versions 1 to 3, as a source. A file is its metadata and then records, each of a fixed
 * layout that its type tells. Numbers are little-endian.
 *
 * <p>Start at {@code DbnSource}. {@code Layouts} is the table of record types.
 */
@NullMarked
package io.ticklake.importer.internal.dbn;

import org.jspecify.annotations.NullMarked;
