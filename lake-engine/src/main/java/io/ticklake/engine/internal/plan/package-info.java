/**
 * What a query is, before anything runs: a tree of records, and how it is rewritten and opened.
 *
 * <p>Start at {@code Plan}. {@code Planner} hands a {@code Demand} down the tree, and {@code Builder} opens the result as
 * feeds. The steps themselves are in {@code operator}, {@code bars}, {@code asof} and {@code quotes}.
 */
@NullMarked
package io.ticklake.engine.internal.plan;

import org.jspecify.annotations.NullMarked;
