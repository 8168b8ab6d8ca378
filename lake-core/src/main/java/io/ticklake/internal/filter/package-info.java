/** Filters: parsed to an expression, bound to a schema as a predicate, then tried on statistics and on rows. */
@NullMarked
package io.ticklake.internal.filter;

import org.jspecify.annotations.NullMarked;
