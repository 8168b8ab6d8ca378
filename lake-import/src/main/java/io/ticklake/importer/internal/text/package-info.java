/**
 * Delimited text: its dialect, its header, and blocks of records that parse side by side.
 *
 * <p>Start at {@code TextSource}.
 */
@NullMarked
package io.ticklake.importer.internal.text;

import org.jspecify.annotations.NullMarked;
