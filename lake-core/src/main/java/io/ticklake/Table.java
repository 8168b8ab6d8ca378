package io.ticklake;

import io.ticklake.error.InvalidInputException;
import io.ticklake.error.NotFoundException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * A versioned table of ticks. Every write is one atomic commit that makes the next version, and throws what {@link
 * Transaction#commit} throws. It holds nothing open, and works for as long as its lake does. Thread-safe.
 */
public interface Table {
    /** The name of its folder in the lake. */
    String name();

    /** The latest version. It asks the store, so it sees other writers' commits. */
    Snapshot snapshot();

    /**
     * The table as it was at a version.
     *
     * @throws NotFoundException if there is no such version, or it has expired
     */
    Snapshot at(long version);

    /**
     * The last version committed at or before an instant, by the times recorded inside the log.
     *
     * @throws NotFoundException if the table is younger than that
     */
    Snapshot at(Instant time);

    /**
     * The version that a tag pins.
     *
     * @throws NotFoundException if there is no such tag
     */
    Snapshot at(String tag);

    /** Every commit, oldest first, those of expired versions included. It reads each one. */
    default List<Commit> history() {
        return history(Integer.MAX_VALUE);
    }

    /** The last commits, oldest first. It reads only those. */
    default List<Commit> history(int count) {
        return snapshot().history(count);
    }

    /**
     * What changed from one version to another, in either direction. It reads only the files that they do not share,
     * and those that overlap a rewritten one.
     *
     * @throws NotFoundException if either version does not exist, or has expired
     */
    Diff diff(long fromVersion, long toVersion);

    /** Each tag, with the version that it pins; see {@link Snapshot#tag}. */
    SortedMap<String, Long> tags();

    /**
     * The metadata that a tag was made with.
     *
     * @throws NotFoundException if there is no such tag
     */
    Map<String, String> tagMetadata(String tag);

    /**
     * Removes a tag, which lets the next vacuum expire its version.
     *
     * @throws NotFoundException if there is no such tag
     */
    void untag(String tag);

    /**
     * Begins a group of writes that commit together or not at all; the caller closes it. It makes no request: a row
     * appender sees a column that another process has added only after this table's next read or commit.
     */
    Transaction begin();

    /**
     * Begins recording a live feed, with commits in the background. It first commits what an earlier writer of this name
     * left in its journal. The caller closes the writer, or else the lake does.
     *
     * @param writer the name by which a restarted recorder finds its journal
     * @param interval how often to commit, from 1 ms to a year
     * @param rows how many rows cause a commit before that, from 1 to 2<sup>26</sup>
     * @throws io.ticklake.error.AlreadyExistsException if a writer of this name is running
     */
    LiveWriter liveWriter(String writer, Duration interval, int rows);

    /** Follows the commits from a version on; {@code snapshot().version() + 1} follows only those still to come. */
    Tail tail(long fromVersion);

    /** Adds a nullable column, which is null in all existing rows. No file is rewritten. */
    Commit addColumn(String name, ColumnType type);

    /** Sets how long vacuum keeps a version after the next has replaced it. A new table has 7 days. */
    Commit setRetention(Duration retention);

    /**
     * Removes the ticks that repeat a key, and makes that the table's {@link TableSpec#key(List, OnDuplicate) key}, in one
     * commit. Of each set of duplicates, {@link OnDuplicate#SKIP} keeps the first to have arrived and {@link
     * OnDuplicate#REPLACE} the last. Only files that lose a tick are rewritten.
     */
    Commit dedupe(List<String> keyColumns, OnDuplicate onDuplicate);

    /**
     * Commits a new version with the rows, order, columns and key of an older one. Tags, batch ids and the retention stay
     * as they are.
     *
     * @throws NotFoundException if there is no such version, or it has expired
     */
    Commit restore(long version);

    /**
     * Merges small files, within the memory budget and with no change to what a replay gives. Appends carry on meanwhile.
     *
     * @return empty if there was nothing to do, in which case nothing is committed
     */
    Optional<Commit> compact(Compaction options);

    /** Compacts the whole table to its own file size and layout. */
    default Optional<Commit> compact() {
        return compact(Compaction.DEFAULTS);
    }

    /**
     * Expires old versions, and deletes the files that no other needs and those that failed writes left behind.
     *
     * @throws InvalidInputException if the retention is below the table's, and not forced
     */
    Vacuum.Report vacuum(Vacuum options);

    /**
     * Reads the whole log and every page of every version that has not expired, and reports what is wrong, ticks
     * that repeat the key included. Damage to a commit or a data file is in the result, and is not thrown.
     *
     * @throws InvalidInputException if the store has a disk cache, whose pages would be checked in its place
     */
    Verification verify();

    /** How fresh the table is, and what holds its bytes. It reads the log and lists the folder, and opens no data file. */
    TableStatus status();

    /**
     * Copies the table into a lake, or brings an earlier copy there up to date. The copy has the same version numbers, spec,
     * order, tags and batch ids, so copying it back restores the table. If this fails or is killed, the destination is an
     * earlier state of the table or no table yet, and the next call goes on from there. It only reads this table.
     *
     * @throws io.ticklake.error.AlreadyExistsException if the destination is another table, has been written to, or was
     *     made with other options
     * @throws io.ticklake.error.CorruptDataException if a commit or a data file that it needs is damaged
     * @throws InvalidInputException if either folder lies inside the other, or this table's store has a disk cache
     */
    Copy.Report copyTo(Lake destination, String name, Copy options);

    /** All rows of the latest version. */
    default Scan scan() {
        return snapshot().scan();
    }

    /** Commits all that is left in the reader; see {@link Transaction#append(ArrowReader)}. */
    default Commit append(ArrowReader rows) {
        return commit(transaction -> transaction.append(rows));
    }

    /** Commits one Arrow batch; see {@link Transaction#append(ArrowReader)}. */
    default Commit append(VectorSchemaRoot rows) {
        return commit(transaction -> transaction.append(rows));
    }

    /** Commits all rows of a source; see {@link Transaction#append(TickSource)}. */
    default Commit append(TickSource rows) {
        return commit(transaction -> transaction.append(rows));
    }

    /** Commits the rows that the callback adds, or none if it throws. */
    default Commit append(Consumer<RowAppender> rows) {
        return commit(transaction -> transaction.append(rows));
    }

    /** Removes the rows that match; see {@link Transaction#delete}. */
    default Commit delete(Filter filter) {
        return commit(transaction -> transaction.delete(filter));
    }

    /** Swaps the rows that match for these, in one commit; see {@link Transaction#replace(Filter, ArrowReader)}. */
    default Commit replace(Filter filter, ArrowReader rows) {
        return commit(transaction -> transaction.replace(filter, rows));
    }

    /** Swaps the rows that match for one Arrow batch. */
    default Commit replace(Filter filter, VectorSchemaRoot rows) {
        return commit(transaction -> transaction.replace(filter, rows));
    }

    /** Swaps the rows that match for those that the callback adds. */
    default Commit replace(Filter filter, Consumer<RowAppender> rows) {
        return commit(transaction -> rows.accept(transaction.replace(filter)));
    }

    private Commit commit(Consumer<Transaction> writes) {
        try (Transaction transaction = begin()) {
            writes.accept(transaction);
            return transaction.commit();
        }
    }
}
