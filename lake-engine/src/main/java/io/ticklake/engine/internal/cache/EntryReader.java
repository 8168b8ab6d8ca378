package io.ticklake.engine.internal.cache;

import io.ticklake.engine.internal.cache.folder.EntryName;
import io.ticklake.internal.Key;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.filter.Predicate;
import io.ticklake.internal.filter.RowFilter;
import io.ticklake.internal.filter.Verdict;
import java.io.IOException;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rows of one entry that have some times, on the consumer's thread. No row is handed on before its block has passed
 * its checksum.
 *
 * <p>Blocks are read into a buffer. A mapped file could not be unmapped on Java 17, would fault if it were cut short, and could
 * change between its checksum and its use. Not thread-safe.
 */
final class EntryReader {
    /** Operators do some work for each symbol in each batch, so with many symbols a batch is several blocks. */
    private static final int BATCH_ROWS_PER_STRING = 8;

    private static final int MAX_BATCH_BYTES = 2 << 20;

    private final FileChannel file;
    private final BlockIndex index;
    private final BlockMemory memory;
    private final Predicate.Leaf times;
    private final RowFilter filter = new RowFilter();
    private final int timeColumn;
    private final int maxBatchRows;
    private final int endBlock;
    private int block;
    private long offset;

    /** The caller closes the file. The times lie within the stretch. */
    EntryReader(FileChannel file, EntryName name, Stretch stretch, Predicate.Leaf times, BlockMemory memory)
            throws IOException {
        this.file = file;
        this.index = BlockIndex.read(file, name);
        this.memory = memory;
        this.times = times;
        this.timeColumn = memory.rows().schema().indexOf(times.column().name());
        this.maxBatchRows = MAX_BATCH_BYTES / Batch.rowBytes(memory.rows().schema());
        this.endBlock = Math.min(index.blocks(), firstBlockReaching(stretch.last()) + 1);
        int start = firstBlockReaching(stretch.first());
        while (start < index.blocks() && !index.restarts(start)) {
            start--;
        }
        while (block < start) {
            offset += index.length(block++);
        }
    }

    /** The next rows, which are later than those before and valid until the next call; null after the last. */
    @Nullable
    Batch next() throws IOException {
        Batch rows = memory.rows();
        rows.truncate(0);
        while (rows.size() == 0 && block < endBlock) {
            if (index.restarts(block)) {
                rows.clear();
            }
            do {
                int length = index.length(block);
                memory.format().append(index.readBlock(file, block++, offset, memory.bufferAfter(0, length)), rows);
                offset += length;
            } while (block < endBlock && !index.restarts(block) && rows.size() < wantedRows());
            memory.charge(index.heldBytes());
            keepWantedTimes(rows);
        }
        return rows.size() == 0 ? null : rows;
    }

    private int wantedRows() {
        return Math.min(maxBatchRows, BATCH_ROWS_PER_STRING * memory.largestPool());
    }

    private void keepWantedTimes(Batch rows) {
        long[] values = rows.longs(timeColumn).values();
        Verdict verdict = times.keys().covers(Key.of(values[0]), Key.of(values[rows.size() - 1]));
        if (verdict == Verdict.NONE) {
            rows.truncate(0);
        } else if (verdict == Verdict.SOME) {
            int matches = filter.select(times, rows);
            rows.retain(filter.selected(), matches);
        }
    }

    /** The number of blocks if none has this time or a later one. */
    private int firstBlockReaching(long time) {
        int found = 0;
        while (found < index.blocks() && index.lastTime(found) < time) {
            found++;
        }
        return found;
    }
}
