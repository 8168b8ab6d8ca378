/** Replay: time is cut into windows, each read and sorted on its own core, then walked by a cursor. */
@NullMarked
package io.ticklake.engine.internal.replay;

import org.jspecify.annotations.NullMarked;
