/**
 * Bulk loads: which files, in what order, in which commits, and each exactly once.
 *
 * <p>Start at {@code Load}. {@code Inputs} finds the files and {@code Ledger} drops those that the table has.
 * {@code Sources} opens one by its {@code FileKind}, {@code FilePieces} converts it, and {@code Lookahead} runs that
 * side by side and hands the pieces back in order.
 */
@NullMarked
package io.ticklake.importer.internal.load;

import org.jspecify.annotations.NullMarked;
