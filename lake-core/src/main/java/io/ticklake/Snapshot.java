package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.SortedMap;

/**
 * One version of a table. It never changes, and always replays the same ticks in the same order. It holds nothing open,
 * so only a {@link #tag} keeps a vacuum from expiring it. Thread-safe.
 */
public interface Snapshot {
    /** Its number: 0 is the table's creation, and each commit adds 1. */
    long version();

    /** When this version was committed. */
    Instant time();

    /** The columns and the layout as they were at this version. */
    TableSpec spec();

    /** The Parquet files that hold this version's rows, in order of arrival. */
    List<DataFile> files();

    /** How each column is stored, in the schema's order. It reads every file's footer. */
    List<ColumnStorage> storage();

    /** All rows of this version. */
    Scan scan();

    /**
     * Gives this version a name, under which no vacuum expires it. The tag is a commit of its own. Doing the same again
     * changes nothing.
     *
     * @throws io.ticklake.error.AlreadyExistsException if the name pins another version
     * @throws InvalidInputException unless the name begins with a letter or digit, has up to 200 letters, digits and
     *     {@code ._:+-}, and not digits alone
     * @throws NotFoundException if this version has expired, or one of its files is gone
     */
    default void tag(String name) {
        tag(name, Map.of());
    }

    /** As {@link #tag(String)}, with keys and values that {@link Table#tagMetadata} gives back. */
    void tag(String name, Map<String, String> metadata);

    /**
     * The last commits up to this version, oldest first. It reads only those.
     *
     * @throws InvalidInputException if the count is negative
     */
    List<Commit> history(int count);

    /** How long vacuum keeps a version after the next has replaced it, as of this version. */
    Duration retention();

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
     * @param rows the snapshot's rows in it
     * @param deletedRows the further rows that it holds, which another engine has deleted by a deletion vector. A tool that reads
     *     the file without the log sees them. {@link Table#compact()} rewrites such a file.
     */
    record DataFile(String location, long rows, long bytes, long deletedRows) {}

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
