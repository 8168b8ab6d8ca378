/**
 * The file formats that an import reads.
 *
 * <p>To add one, write a {@code Source} and give it a branch in {@code Formats}.
 */
@NullMarked
package io.ticklake.importer.internal.format;

import org.jspecify.annotations.NullMarked;
