/**
 * Bulk loads: inputs in order, in which commits, and what becomes of those that fail.
 *
 * <p>Start at {@code Load}. {@code Sources} opens one input, {@code FilePieces} converts it, and {@code Lookahead} runs
 * that side by side and hands the pieces back in order.
 */
@NullMarked
package io.ticklake.importer.internal.load;

import org.jspecify.annotations.NullMarked;
