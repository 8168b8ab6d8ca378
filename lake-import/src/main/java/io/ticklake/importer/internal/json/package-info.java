/**
 * JSON Lines as a source: one flat object on each line. Values are handed on as text, as those of delimited files are.
 *
 * <p>Start at {@code JsonSource}. {@code BybitSource} reads one vendor's nested order book messages.
 */
@NullMarked
package io.ticklake.importer.internal.json;

import org.jspecify.annotations.NullMarked;
