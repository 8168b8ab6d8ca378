package io.ticklake;

import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;
import java.util.SortedMap;

/** One version of a table. It never changes, and always replays the same ticks in the same order. Thread-safe. */
public interface Snapshot {
    long version();

    /** When this version was committed. */
    Instant time();

    TableSpec spec();

    /** The Parquet files that hold this version's rows, in order of arrival. */
    List<DataFile> files();

    /** How each column is stored, in the schema's order. It reads every file's footer. */
    List<ColumnStorage> storage();

    /** All rows of this version. */
    Scan scan();

    /**
     * Gives this version a name, under which no vacuum expires it. The tag is a commit of its own.
     *
     * @throws io.ticklake.error.AlreadyExistsException if the name pins another version
     */
    void tag(String name);

    /** The version that took a batch id, if this one or an earlier one did. It makes no request. */
    OptionalLong batchVersion(String id);

    /** The batch ids so far that start with a prefix, each with the version that took it. */
    SortedMap<String, Long> batches(String prefix);

    /** The number of a live stream's last batch, or 0 before its first: where a restarted writer carries on. */
    long streamPosition(String writer);

    /**
     * A Parquet file of a snapshot.
     *
     * @param location the path or URI by which other tools can read it
     */
    record DataFile(String location, long rows, long bytes) {}

    /**
     * One column's pages in all files of a snapshot. Footers and page indexes belong to no column.
     *
     * @param encodedBytes what the pages take before compression
     * @param encodings Parquet's names for those in use, sorted; each row group has its own
     * @param codecs likewise
     */
    record ColumnStorage(
            String column, long storedBytes, long encodedBytes, List<String> encodings, List<String> codecs) {}
}
