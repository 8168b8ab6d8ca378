package io.ticklake;

import java.util.List;

/** One version of a table. It never changes, and always replays the same ticks in the same order. Thread-safe. */
public interface Snapshot {
    long version();

    TableSpec spec();

    /** The Parquet files that hold this version's rows, in order of arrival. */
    List<DataFile> files();

    /** All rows of this version. */
    Scan scan();

    /**
     * A Parquet file of a snapshot.
     *
     * @param location the path or URI by which other tools can read it
     */
    record DataFile(String location, long rows, long bytes) {}
}
