package io.ticklake.cli;

import io.ticklake.TickCursor;
import io.ticklake.TickSource;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;

/** Reads a scan in full, keeps nothing, and returns the number of rows. */
final class Drain {
    private Drain() {}

    static long scan(TickSource scan) {
        long rows = 0;
        try (BufferAllocator allocator = new RootAllocator();
                ArrowReader reader = scan.toArrow(allocator)) {
            while (reader.loadNextBatch()) {
                rows += reader.getVectorSchemaRoot().getRowCount();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return rows;
    }

    /** Nobody sees these rows, so they may look ahead. */
    static long replay(TickSource scan) {
        long rows = 0;
        try (TickCursor ticks = scan.allowLookAhead().replay()) {
            while (ticks.next()) {
                rows++;
            }
        }
        return rows;
    }
}
