/**
 * The file formats that an import reads.
 *
 * <p>To add one, write a {@code Source} and list its {@code Format} in {@code Formats}.
 */
@NullMarked
package io.ticklake.importer.internal.format;

import org.jspecify.annotations.NullMarked;
