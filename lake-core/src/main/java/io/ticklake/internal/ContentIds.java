package io.ticklake.internal;

import io.ticklake.Transaction;
import java.util.Collection;

/** Batch ids that are made from the rows themselves. Every {@link Transaction} of the engine takes them. */
public interface ContentIds {
    static ContentIds of(Transaction transaction) {
        return (ContentIds) transaction;
    }

    /** As {@link Transaction#batchIds}, but spares the work of comparing a repeat's rows with those that landed. */
    Transaction contentIds(Collection<String> ids);
}
