package io.ticklake.internal.batch;

import io.ticklake.RowAppender;

/** Takes rows in bulk. Every {@link RowAppender} of the engine is one: this is the importer's fast way in. */
public interface BatchSink {
    /** The bulk side of an appender. */
    static BatchSink of(RowAppender appender) {
        return (BatchSink) appender;
    }

    /** Copies all rows of a batch that has the table's schema. The caller may reuse the batch at once. */
    void add(Batch rows);
}
