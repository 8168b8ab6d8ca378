package io.ticklake.engine.internal.query;

import io.ticklake.engine.internal.plan.Planner;
import io.ticklake.engine.internal.work.Resources;

/**
 * How a source is read, whatever its steps.
 *
 * @param dictionaries whether Arrow's strings come as indexes into a dictionary
 */
record ReadOptions(Resources resources, Planner planner, boolean dictionaries) {
    ReadOptions(Resources resources) {
        this(resources, Planner.DEFAULT, false);
    }
}
