package io.ticklake.engine.internal.series;

import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.Vector;
import java.util.BitSet;

/** Finds which series have a row. */
public final class PresentSeries {
    private PresentSeries() {}

    /** Reads a feed to its end and closes it. Its batches need only the columns of the series, and rows without a symbol do not count. */
    public static BitSet in(Feed rows, SeriesIds series, SeriesMemory memory) {
        SeriesLookup lookup = new SeriesLookup(series);
        BitSet present = new BitSet();
        try (rows) {
            for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
                lookup.show(batch);
                memory.require(0, lookup.heldBytes());
                Vector symbols = batch.vector(rows.order().symbol());
                int[] entries = lookup.entries();
                int last = -1;
                for (int row = 0; row < batch.size(); row++) {
                    if (entries[row] != last && !symbols.isNull(row)) {
                        last = entries[row];
                        present.set(lookup.seriesOf(row));
                    }
                }
            }
        }
        return present;
    }
}
