package io.ticklake.engine.internal.keys;

import io.ticklake.TickKey;
import io.ticklake.engine.internal.feed.Feed;
import io.ticklake.engine.internal.feed.RowOrder;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.internal.batch.Batch;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The rows of a feed, without those that repeat a key within it or that have a match in another feed. Not thread-safe. */
public final class UniqueRows implements Feed {
    private final Feed rows;
    private final Duplicates duplicates;
    private final @Nullable KeyMatcher matcher;
    private final Batch kept;
    private final Grant grant;
    private final MemoryBudget.Reservation memory;
    private int[] keptRows = {};
    private long dropped;

    /** Takes over a feed that never splits an instant between two batches, and the part of a grant for its hash tables. */
    public UniqueRows(TickKey key, Feed rows, Grant grant) {
        this(key, rows, null, grant);
    }

    /** Takes over both feeds, which must have one schema, and the part of a grant for its hash tables. */
    public UniqueRows(TickKey key, Feed rows, Feed reference, KeyMatcher.Match match, Grant grant) {
        this(key, rows, new KeyMatcher(key, reference, match), grant);
    }

    private UniqueRows(TickKey key, Feed rows, @Nullable KeyMatcher matcher, Grant grant) {
        this.rows = rows;
        this.matcher = matcher;
        this.grant = grant;
        memory = grant.reservation();
        duplicates = new Duplicates(key, rows.order().schema());
        kept = new Batch(rows.order().schema());
    }

    @Override
    public RowOrder order() {
        return rows.order();
    }

    @Override
    public @Nullable Batch next() {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            BitSet losers = losersIn(batch);
            if (losers.isEmpty()) {
                return batch;
            }
            keptRows = keptRows.length < batch.size() ? new int[batch.size()] : keptRows;
            int count = 0;
            for (int row = losers.nextClearBit(0); row < batch.size(); row = losers.nextClearBit(row + 1)) {
                keptRows[count++] = row;
            }
            if (count > 0) {
                kept.view(batch, keptRows, 0, count);
                return kept;
            }
        }
        return null;
    }

    /** Reads whatever is left, and returns how many rows have been dropped in all. */
    public long countDropped() {
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            losersIn(batch);
        }
        return dropped;
    }

    @Override
    public void close() {
        rows.close();
        if (matcher != null) {
            matcher.close();
        }
        grant.close();
    }

    private BitSet losersIn(Batch batch) {
        memory.take((long) batch.size() * Duplicates.BYTES_PER_ROW, "Comparing the keys of " + batch.size() + " rows");
        BitSet losers = new BitSet();
        if (matcher != null) {
            matcher.mark(batch, losers);
        }
        losers.or(duplicates.losersIn(batch));
        dropped += losers.cardinality();
        return losers;
    }
}
