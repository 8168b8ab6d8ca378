package io.ticklake.engine.internal.quotes;

import io.ticklake.Schema;
import io.ticklake.engine.internal.feed.BatchStep;
import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.engine.internal.series.SeriesIds;
import io.ticklake.engine.internal.series.SeriesLookup;
import io.ticklake.engine.internal.series.SeriesMemory;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.internal.Times;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Keeps each venue's latest bid and ask, and after each quote picks the best of its series' venues. */
final class ConsolidateStep implements BatchStep {
    private static final long BYTES_PER_VENUE = 256;

    private final Consolidate plan;
    private final SeriesLookup series;

    /** A venue here is one series at one value of the venue column. */
    private final SeriesIds venueIds;

    private final SeriesLookup venues;
    private final SeriesMemory memory;
    private final List<BestSide> sides;

    /** The venues that have quoted, by series. */
    private final List<int[]> venuesOfSeries = new ArrayList<>();

    private final BitSet listed = new BitSet();

    ConsolidateStep(Consolidate plan, Grant grant) {
        RowType quotes = plan.input().type();
        List<String> kept = plan.type().series();
        this.plan = plan;
        this.series = new SeriesLookup(new SeriesIds(quotes, kept));
        this.venueIds = new SeriesIds(
                quotes, Stream.concat(kept.stream(), Stream.of(plan.venue())).toList());
        this.venues = new SeriesLookup(venueIds);
        this.memory = new SeriesMemory(grant, venueIds, "Consolidating quotes");
        long maxAge =
                plan.maxAgeNanos() / Times.nanosPerUnit(quotes.timeColumn().type());
        Vector venueNames = venueIds.values().vector(plan.venue());
        this.sides = Stream.of(plan.bid(), plan.ask())
                .map(side -> new BestSide(quotes, side, side.equals(plan.bid()), maxAge, venueNames))
                .toList();
    }

    @Override
    public Batch apply(Batch quotes) {
        series.show(quotes);
        venues.show(quotes);
        Schema schema = plan.type().schema();
        memory.require(
                BYTES_PER_VENUE,
                series.heldBytes() + venues.heldBytes() + (long) quotes.size() * Batch.rowBytes(schema));
        sides.forEach(side -> side.begin(quotes, venueIds.size()));
        long[] times = quotes.longs(plan.input().type().order().time()).values();
        for (int row = 0; row < quotes.size(); row++) {
            int venue = venues.seriesOf(row);
            int[] rivals = venuesWith(series.seriesOf(row), venue);
            sides.get(0).add(row, times[row], venue, rivals);
            sides.get(1).add(row, times[row], venue, rivals);
        }
        List<Vector> best =
                sides.stream().flatMap(side -> side.columns().stream()).toList();
        Stream<Vector> kept =
                schema.names().stream().limit(schema.size() - best.size()).map(quotes::vector);
        return new Batch(schema, Stream.concat(kept, best.stream()).toList());
    }

    @Override
    public void close() {
        memory.close();
    }

    private int[] venuesWith(int seriesId, int venue) {
        if (!listed.get(venue)) {
            listed.set(venue);
            while (venuesOfSeries.size() <= seriesId) {
                venuesOfSeries.add(new int[0]);
            }
            venuesOfSeries.set(
                    seriesId,
                    IntStream.concat(Arrays.stream(venuesOfSeries.get(seriesId)), IntStream.of(venue))
                            .toArray());
        }
        return venuesOfSeries.get(seriesId);
    }
}
