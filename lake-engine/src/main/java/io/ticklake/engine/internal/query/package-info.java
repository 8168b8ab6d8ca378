/**
 * The public face of plans: sources and scans, which build them step by step, and the run of one.
 *
 * <p>Start at {@code PlannedSource}. Each of its reads is a {@code Query}.
 */
@NullMarked
package io.ticklake.engine.internal.query;

import org.jspecify.annotations.NullMarked;
