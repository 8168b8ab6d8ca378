/**
 * Bulk loads: inputs in order, in which commits, and what becomes of those that fail.
 *
 * <p>Start at {@code Destination}, which finds or makes the table, and then {@code Load}. {@code Sources} opens one input,
 * {@code FilePieces} converts it, {@code Lookahead} does that for several at once, and {@code ChunkWriter} commits them.
 */
@NullMarked
package io.ticklake.importer.internal.load;

import org.jspecify.annotations.NullMarked;
