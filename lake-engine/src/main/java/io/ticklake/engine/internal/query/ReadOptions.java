package io.ticklake.engine.internal.query;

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
