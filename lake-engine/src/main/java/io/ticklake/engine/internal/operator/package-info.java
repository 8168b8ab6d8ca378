/**
 * The plain steps of a plan, each a record with the feed or step that runs it.
 *
 * <p>{@code TableScan} is the only one that reads files. {@code Limit} is the shortest to learn from.
 */
@NullMarked
package io.ticklake.engine.internal.operator;

import org.jspecify.annotations.NullMarked;
