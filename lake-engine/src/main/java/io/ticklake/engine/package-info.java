/**
 * Where a program starts: {@link io.ticklake.engine.TickLake} opens a lake, and {@link io.ticklake.engine.Replay}
 * merges its tables. The rules of {@link io.ticklake} hold here too.
 */
@NullMarked
package io.ticklake.engine;

import org.jspecify.annotations.NullMarked;
