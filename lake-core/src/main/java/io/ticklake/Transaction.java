package io.ticklake;

import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Writes that become one version. Each call that adds rows is one write with files of its own, and ticks that tie
 * replay in the order of their writes. After any failure the transaction can only be closed. Not thread-safe.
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

    /** Begins a write that is fed row by row. It ends with the next write or the commit. */
    RowAppender appender();

    /** Sets the text that the table's history shows for this commit. */
    Transaction message(String message);

    /**
     * Makes the writes durable and visible, all at once. A race lost to another writer is retried.
     *
     * @throws io.ticklake.error.UnknownOutcomeException if the store never said whether the commit landed
     */
    Commit commit();

    /** Discards whatever was not committed. */
    @Override
    void close();
}
