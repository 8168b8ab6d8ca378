/**
 * The language of filters and formulas, and the plain filters that statistics can judge.
 *
 * <p>{@code FilterParser} reads text into an {@code Expression}. Where that only compares columns with values, {@code
 * Binder} makes it a {@code Predicate}, which is tried on statistics and, by {@code RowFilter}, on rows. {@code KeySet} is
 * the idea that those share. All other expressions are computed by the package {@code expr}.
 */
@NullMarked
package io.ticklake.internal.filter;

import org.jspecify.annotations.NullMarked;
