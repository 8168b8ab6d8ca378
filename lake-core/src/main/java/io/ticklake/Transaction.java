package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Writes that become one version. Each call that adds rows is one write with files of its own, and ticks that tie
 * replay in the order of their writes. After any failure the transaction can only be closed. Not thread-safe.
 *
 * <p>A row or a filter that does not fit the table is an {@link InvalidInputException}, from its own call or from the
 * commit. Readers see nothing before the commit, which must come within 24 hours.
 */
public interface Transaction extends AutoCloseable {
    /**
     * Adds all that is left in the reader, in any order and of any size. The caller still owns the reader.
     *
     * <p>Columns bind by name. A nullable column may be left out; an unknown one is refused. A column of another type
     * is taken if each of its values fits exactly: none is ever rounded.
     */
    Transaction append(ArrowReader rows);

    /** Adds one Arrow batch, under the rules of {@link #append(ArrowReader)}. The caller still owns the batch. */
    Transaction append(VectorSchemaRoot rows);

    /**
     * Adds all rows of a source, which may read any lake or this very table, under the rules of {@link
     * #append(ArrowReader)}. Ticks that tie keep the source's replay order, and a selected {@value TableSpec#DATE} is left
     * out. The commit's {@link Commit#metadata() metadata} gives what was read as {@code ticklake.inputs}, and how as {@code ticklake.plan}.
     *
     * @throws InvalidInputException if the source lacks its time, its symbol or a bar's {@code end}; if one of source and
     *     table holds bars and the other ticks; or if it looks ahead or has series, and the table does not say so
     */
    Transaction append(TickSource rows);

    /** Adds the rows that the callback gives, as one write. */
    Transaction append(Consumer<RowAppender> rows);

    /** Begins a write that is fed row by row. It ends with the next write or the commit. */
    RowAppender appender();

    /**
     * Removes the rows that match from the table as it stands at the commit, and from this transaction's earlier writes.
     * Only files that hold such rows are rewritten, and those that hold nothing else are dropped.
     */
    Transaction delete(Filter filter);

    /**
     * Deletes the rows that match and appends these. Each of them must match too, so the same replace can be run again
     * with the same result.
     */
    Transaction replace(Filter filter, ArrowReader rows);

    /** As {@link #replace(Filter, ArrowReader)}, with one Arrow batch. */
    Transaction replace(Filter filter, VectorSchemaRoot rows);

    /** As {@link #replace(Filter, ArrowReader)}, with a write that is fed row by row. */
    RowAppender replace(Filter filter);

    /**
     * Makes the transaction land at most once. If its ids have all landed before, {@link #commit} changes nothing and
     * answers with a {@link Commit#repeat() repeat}. If only some have, or they landed with other rows, it is a conflict.
     * Ids are matched exactly, and outlive deletes and restores.
     */
    Transaction batchIds(Collection<String> ids);

    /** Adds one id; see {@link #batchIds}. */
    default Transaction batchId(String id) {
        return batchIds(List.of(id));
    }

    /**
     * Makes the transaction land at most once, as a numbered batch of a live stream. Unlike ids, a stream takes no more
     * room as it runs. Numbers count up from 1: one that has landed with these rows is a repeat. One that has landed with others, or
     * that skips ahead, is a conflict.
     */
    Transaction streamBatch(String writer, long number);

    /** Sets the text that the table's history shows for this commit. */
    Transaction message(String message);

    /** Adds keys and values that {@link Commit#metadata()} gives back, of up to 65,536 characters in all. */
    Transaction metadata(Map<String, String> values);

    /**
     * Makes the writes durable and visible, all at once. A race lost to another writer is retried.
     *
     * @throws io.ticklake.error.ConflictException if others' commits leave no way to commit this one
     * @throws io.ticklake.error.UnknownOutcomeException if the store never said whether the commit landed
     */
    Commit commit();

    /** Discards whatever was not committed. */
    @Override
    void close();
}
