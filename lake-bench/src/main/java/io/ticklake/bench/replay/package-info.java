/** Programs that watch a replay's time and memory, each in a JVM of its own. They print {@code name=value} lines. */
@NullMarked
package io.ticklake.bench.replay;

import org.jspecify.annotations.NullMarked;
