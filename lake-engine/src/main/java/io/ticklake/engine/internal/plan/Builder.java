package io.ticklake.engine.internal.plan;

import static java.util.Objects.requireNonNull;

import io.ticklake.engine.internal.feed.Watermark;
import io.ticklake.engine.internal.scan.FileSet;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Resources;
import io.ticklake.internal.Times;

/** Opens the plans of one query as feeds, all under one grant of memory and one cancellation flag. Not thread-safe. */
public final class Builder {
    private final Resources resources;
    private final Planner planner;
    private final Grant grant;
    private final ScanStatistics statistics;
    private final Following following;

    /** The caller closes the grant after the feeds, which gives back whatever they took from it. */
    public Builder(Resources resources, Planner planner, Grant grant, ScanStatistics statistics, Following following) {
        this.resources = resources;
        this.planner = planner;
        this.grant = grant;
        this.statistics = statistics;
        this.following = following;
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
        return new Builder(resources, planner, grant.part(name), statistics, following);
    }

    /** For a step's own reads, under a grant that the caller closes. A symbol that they lack is not missing from the query. */
    public Builder aside(Grant own) {
        return new Builder(resources, planner, own, new ScanStatistics(), following);
    }

    /** How far the feeds that it opens go. It can rise only in a live cursor. */
    public Watermark watermark() {
        return following.watermark();
    }

    /** For reads of the past. They end with their data, also in a live cursor. */
    public Builder forLookups() {
        return upTo(Watermark.NONE);
    }

    /** For an input that must stay this far behind a watermark that can rise. */
    public Builder behindBy(long nanos) {
        Watermark ahead = watermark();
        return ahead.canRise() ? upTo(() -> Times.plusClamped(ahead.nanos(), -nanos)) : this;
    }

    /** What a scan that ends reads: its own files, or in a live cursor the newest of their table. */
    public FileSet filesFor(FileSet scanned) {
        return following.tables() == null
                ? scanned
                : scanned.files(tableOf(scanned).newestFiles()).forOneRead();
    }

    /** In a live cursor, the table of a scan's files. */
    public GrowingTable tableOf(FileSet scanned) {
        return requireNonNull(following.tables()).apply(scanned);
    }

    private Builder upTo(Watermark other) {
        return new Builder(resources, planner, grant, statistics, new Following(other, following.tables()));
    }
}
