/**
 * Books as steps of a query.
 *
 * <p>{@code EventSource} turns a feed's own columns into kinds of event, and a {@code BookKeeper} applies them. {@code TopLevels}
 * gives the books as rows, and {@code EventCursor} as they are. {@code Recovery} lets either start at any time.
 */
@NullMarked
package io.ticklake.market.internal.query;

import org.jspecify.annotations.NullMarked;
