package io.ticklake.engine.internal.plan;

import io.ticklake.engine.internal.feed.Watermark;

/**
 * A step that can run on into live data, because its feed keeps to the {@link Builder#watermark() watermark}. A live cursor
 * refuses every other step.
 *
 * <p>One that turns each batch into one result has nothing to do for it. One that holds rows back must, when its input gives
 * null, give those that the {@link Watermark} has passed and keep the rest.
 */
public interface Followable extends Plan {
    /** False for a form of the step that cannot. */
    default boolean follows() {
        return true;
    }
}
