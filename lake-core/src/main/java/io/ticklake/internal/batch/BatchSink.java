package io.ticklake.internal.batch;

/** Takes rows in bulk. This is the importer's fast way in. */
public interface BatchSink {
    /** Copies all rows of a batch that has the table's schema. The caller may reuse the batch at once. */
    void add(Batch rows);
}
