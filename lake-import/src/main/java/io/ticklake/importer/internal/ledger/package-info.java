/**
 * What a table has loaded, so that no tick loads twice. Each load leaves receipts, as batch ids of the commit that holds
 * its rows.
 *
 * <p>Start at {@code Ledger}.
 */
@NullMarked
package io.ticklake.importer.internal.ledger;

import org.jspecify.annotations.NullMarked;
