package io.ticklake.engine.internal.plan;

import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Resources;

/** Opens the plans of one query as feeds, all under one grant of memory and one cancellation flag. Not thread-safe. */
public final class Builder {
    private final Resources resources;
    private final Planner planner;
    private final Grant grant;
    private final ScanStatistics statistics;

    /** The caller closes the grant after the feeds, which gives back whatever they took from it. */
    public Builder(Resources resources, Planner planner, Grant grant, ScanStatistics statistics) {
        this.resources = resources;
        this.planner = planner;
        this.grant = grant;
        this.statistics = statistics;
    }

    /** Plans for a demand that is known only at run time. */
    public Planner planner() {
        return planner;
    }

    /** The lake's threads. */
    public Resources resources() {
        return resources;
    }

    /** Where an operator reserves memory for its state, or takes a part for its buffers. */
    public Grant grant() {
        return grant;
    }

    public ScanStatistics statistics() {
        return statistics;
    }

    /** Sets a part of the memory aside now, for feeds that are opened later. */
    public Builder part(String name) {
        return new Builder(resources, planner, grant.part(name), statistics);
    }
}
