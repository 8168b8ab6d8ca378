package io.ticklake.engine.internal.asof;

import io.ticklake.internal.batch.Vector;
import java.util.List;

/** Finds the quotes of a join's trades, which it is shown in replay order. */
interface QuoteFinder extends AutoCloseable {
    /** Appends the quote, or nulls, of each trade in {@code [from, to)} of the current batch: one vector for each copied column. */
    void append(int from, int to, List<Vector> targets);

    @Override
    void close();
}
