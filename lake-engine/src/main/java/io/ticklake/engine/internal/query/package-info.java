/** The public {@code Scan}: a query as a value, and the ways to run it. */
@NullMarked
package io.ticklake.engine.internal.query;

import org.jspecify.annotations.NullMarked;
