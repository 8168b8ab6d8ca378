/**
 * One cursor from history into live.
 *
 * <p>Start at {@code Follower}. It keeps an ordinary replay open under a watermark. When the replay has given all rows before
 * that, it reads the tables' new commits and raises the watermark.
 */
@NullMarked
package io.ticklake.engine.internal.follow;

import org.jspecify.annotations.NullMarked;
