/** Threads and memory: how work runs side by side, in order and within the budget. */
@NullMarked
package io.ticklake.engine.internal.work;

import org.jspecify.annotations.NullMarked;
