/**
 * Filters: parsed to an expression, bound to a schema as a predicate, then tried on statistics and on rows.
 *
 * <p>In that order: {@code FilterParser}, {@code Expression}, {@code Binder}, {@code Predicate}, {@code RowFilter}.
 * {@code KeySet} is the idea that they share.
 */
@NullMarked
package io.ticklake.internal.filter;

import org.jspecify.annotations.NullMarked;
