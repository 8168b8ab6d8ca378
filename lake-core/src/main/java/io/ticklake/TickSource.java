package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/**
 * Rows in time: a {@link Scan}, or bars or a join made from one. It is an immutable value that reads nothing until it
 * is run, and gives the same rows each time. Thread-safe; its readers and cursors are not.
 */
public interface TickSource {
    /** The columns of the result. */
    Schema schema();

    /**
     * Chooses the result's columns, in this order.
     *
     * @throws InvalidInputException if there are none, or one is unknown or comes twice
     */
    TickSource select(List<String> columns);

    /** Chooses the result's columns, in this order. */
    default TickSource select(String... columns) {
        return select(List.of(columns));
    }

    /**
     * Stops after this many rows.
     *
     * @throws InvalidInputException if the number is negative
     */
    TickSource limit(long rows);

    /**
     * Reads the rows as Arrow batches: in replay order, except from a scan that did not ask for it. The caller closes
     * the reader; that, even early, frees all that it took from the allocator. A batch is valid until the next is
     * loaded.
     */
    ArrowReader toArrow(BufferAllocator allocator);

    /**
     * Replays the rows in their total order: time, sequence (if declared), symbol, arrival. The time of a bar, computed
     * or stored, is its {@code end}. The caller closes the cursor.
     *
     * @throws InvalidInputException if another tool's data has no time or symbol column
     */
    TickCursor replay();
}
