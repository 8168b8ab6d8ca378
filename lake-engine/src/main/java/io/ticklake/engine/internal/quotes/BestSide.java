package io.ticklake.engine.internal.quotes;

import static java.util.Objects.requireNonNullElse;

import io.ticklake.engine.internal.plan.RowType;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Values;
import io.ticklake.internal.batch.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The bids, or the asks, of all venues, and the columns that show the best of them after each quote. Not thread-safe. */
final class BestSide {
    /** One venue's latest quote of this side. */
    private static final class Standing {
        /** Higher is better. It is NaN while the side is empty. */
        double rank = Double.NaN;

        double size;
        long time;
        long arrival;
        long storedPrice;
        long storedSize;
    }

    private final QuoteSide side;
    private final SideReader reader;
    private final double sign;
    private final long maxAge;
    private final Vector venueNames;
    private final List<Standing> standings = new ArrayList<>();
    private final Vector prices;
    private final Vector sizes;
    private final Vector venues;
    private Vector quotedPrices;
    private Vector quotedSizes;
    private int[] bestVenues = {};
    private long arrivals;

    /** {@code maxAge} is in the unit of the quotes' time, and {@code venueNames} has a row for each venue. */
    BestSide(RowType quotes, QuoteSide side, boolean bids, long maxAge, Vector venueNames) {
        this.side = side;
        this.reader = new SideReader(quotes, side);
        this.sign = bids ? 1 : -1;
        this.maxAge = maxAge;
        this.venueNames = venueNames;
        this.prices = Vector.of(quotes.schema().column(side.price()).type());
        this.sizes = Vector.of(quotes.schema()
                .column(requireNonNullElse(side.size(), side.price()))
                .type());
        this.venues = Vector.of(venueNames.type());
        this.quotedPrices = prices;
        this.quotedSizes = sizes;
    }

    void begin(Batch quotes, int venueCount) {
        reader.show(quotes);
        quotedPrices = quotes.vector(side.price());
        quotedSizes = quotes.vector(requireNonNullElse(side.size(), side.price()));
        Stream.of(prices, sizes, venues).forEach(Vector::clear);
        bestVenues = bestVenues.length < quotes.size() ? new int[quotes.size()] : bestVenues;
        while (standings.size() < venueCount) {
            standings.add(new Standing());
        }
    }

    /** Takes in a venue's quote, and adds a row with the best of the rivals, of which it is one. */
    void add(int row, long time, int venue, int[] rivals) {
        if (reader.isQuoted(row)) {
            Standing own = standings.get(venue);
            own.rank = sign * reader.priceAt(row);
            own.size = reader.sizeAt(row);
            own.time = time;
            own.arrival = arrivals++;
            own.storedPrice = Values.stored(quotedPrices, row);
            own.storedSize = Values.stored(quotedSizes, row);
        }
        Standing best = null;
        bestVenues[row] = venue;
        for (int rival : rivals) {
            Standing other = standings.get(rival);
            if (!Double.isNaN(other.rank)
                    && Long.compareUnsigned(time - other.time, maxAge) <= 0
                    && (best == null || beats(other, best))) {
                best = other;
                bestVenues[row] = rival;
            }
        }
        if (best == null) {
            prices.addNull();
        } else {
            Values.addStored(prices, best.storedPrice);
        }
        if (best == null || Double.isNaN(best.size)) {
            sizes.addNull();
        } else {
            Values.addStored(sizes, best.storedSize);
        }
    }

    /** The price, the size if quotes have one, and the venue, for the rows since {@link #begin}. */
    List<Vector> columns() {
        venues.gather(venueNames, bestVenues, 0, prices.size(), 0);
        for (int row = 0; prices.mightHaveNulls() && row < prices.size(); row++) {
            if (prices.isNull(row)) {
                venues.setNull(row);
            }
        }
        return side.size() == null ? List.of(prices, venues) : List.of(prices, sizes, venues);
    }

    private static boolean beats(Standing one, Standing other) {
        if (one.rank != other.rank) {
            return one.rank > other.rank;
        }
        int bySize = Double.compare(Double.isNaN(one.size) ? 0 : one.size, Double.isNaN(other.size) ? 0 : other.size);
        return bySize != 0 ? bySize > 0 : one.arrival < other.arrival;
    }
}
