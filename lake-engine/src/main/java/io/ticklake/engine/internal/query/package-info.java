/**
 * The public {@code Scan}: a query as a value, and the ways to run it.
 *
 * <p>Start at {@code EngineScan}.
 */
@NullMarked
package io.ticklake.engine.internal.query;

import org.jspecify.annotations.NullMarked;
