/** Recording a live feed, a batch at a time. */
@NullMarked
package io.ticklake.engine.internal.live;

import org.jspecify.annotations.NullMarked;
