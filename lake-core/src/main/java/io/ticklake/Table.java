package io.ticklake;

import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/** A versioned table of ticks. Every write is one atomic commit that makes the next version. Thread-safe. */
public interface Table {
    String name();

    /** The latest version. It asks the store, so it sees other writers' commits. */
    Snapshot snapshot();

    /**
     * The table as it was at a version.
     *
     * @throws io.ticklake.error.NotFoundException if there is no such version
     */
    Snapshot at(long version);

    /**
     * The last version committed at or before an instant, by the times recorded inside the log.
     *
     * @throws io.ticklake.error.NotFoundException if the table is younger than that
     */
    Snapshot at(Instant time);

    /** Every commit, oldest first. */
    List<Commit> history();

    /** Begins a group of writes that commit together or not at all. */
    Transaction begin();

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

    /** Commits the rows that the callback adds, or none if it throws. */
    default Commit append(Consumer<RowAppender> rows) {
        return commit(transaction -> rows.accept(transaction.appender()));
    }

    private Commit commit(Consumer<Transaction> writes) {
        try (Transaction transaction = begin()) {
            writes.accept(transaction);
            return transaction.commit();
        }
    }
}
