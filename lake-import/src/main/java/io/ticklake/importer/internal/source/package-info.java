/**
 * What every file format gives the importer: named fields, and rows in pieces.
 *
 * <p>Start at {@code Source}.
 */
@NullMarked
package io.ticklake.importer.internal.source;

import org.jspecify.annotations.NullMarked;
