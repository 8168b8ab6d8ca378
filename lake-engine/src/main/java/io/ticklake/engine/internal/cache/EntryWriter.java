package io.ticklake.engine.internal.cache;

import io.ticklake.engine.internal.cache.folder.Draft;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Writes rows in replay order as the blocks of one entry. No instant is split between blocks. Not thread-safe. */
final class EntryWriter implements AutoCloseable {
    private static final int MAX_BLOCK_ROWS = 8192;

    /** Wide rows make shorter blocks, of about this size in memory. */
    private static final int BLOCK_BYTES = 256 << 10;

    /** The file grows by multiples of this, which Linux caches in large pages. Other writes take half as long again. */
    private static final int WRITE_BYTES = 128 << 10;

    /** Pools are emptied at this size, which text that seldom repeats reaches again and again. */
    private static final int MAX_POOL_BYTES = 1 << 20;

    /** They are also emptied after this many rows, since a read from the middle must start where they last were. */
    private static final int RESTART_ROWS = 1 << 16;

    /** But not until each string has served this many rows, on average. */
    private static final int RESTART_ROWS_PER_STRING = 256;

    private final Draft draft;
    private final BlockMemory memory;
    private final int timeColumn;
    private final BlockIndex index = new BlockIndex();
    private final int[] knownStrings;
    private long rowsSinceRestart;

    /** How many bytes wait at the start of the buffer. */
    private int unwrittenBytes;

    /** Takes over the draft. */
    EntryWriter(Draft draft, BlockMemory memory, int timeColumn) {
        this.draft = draft;
        this.memory = memory;
        this.timeColumn = timeColumn;
        this.knownStrings = new int[memory.rows().schema().size()];
    }

    /** Adds a range of a batch's rows, which ends with the last row of an instant. */
    void add(Batch batch, int from, int to) throws IOException {
        long[] times = batch.longs(timeColumn).values();
        long rowBytes = Math.max(1, batch.usedBytes() / batch.size());
        int blockRows = (int) Math.max(1, Math.min(MAX_BLOCK_ROWS, BLOCK_BYTES / rowBytes));
        for (int start = from, end; start < to; start = end) {
            end = Math.min(to, start + blockRows);
            while (end < to && times[end] == times[end - 1]) {
                end++;
            }
            addBlock(batch, start, end, times[end - 1]);
        }
    }

    void publish() throws IOException {
        draft.write(memory.bufferAfter(unwrittenBytes, 0).flip());
        draft.write(index.finish(draft.name()));
        draft.publish();
    }

    /** Deletes what has not been published. */
    @Override
    public void close() throws IOException {
        draft.close();
    }

    private void addBlock(Batch batch, int from, int to, long lastTime) throws IOException {
        Batch block = memory.rows();
        boolean restarts = index.blocks() == 0 || isTimeToRestart();
        if (restarts) {
            block.clear();
            Arrays.fill(knownStrings, 0);
            rowsSinceRestart = 0;
        }
        // The copy numbers the strings by first appearance, in pools that outlast the batch's.
        block.truncate(0);
        block.append(batch, from, to - from);
        rowsSinceRestart += block.size();
        memory.charge(index.heldBytes());

        ByteBuffer bytes = memory.bufferAfter(unwrittenBytes, BlockFormat.maxBytes(block, knownStrings));
        memory.format().put(block, knownStrings, bytes);
        int end = bytes.position();
        index.add(bytes.slice(unwrittenBytes, end - unwrittenBytes), lastTime, restarts);
        unwrittenBytes = end % WRITE_BYTES;
        if (end >= WRITE_BYTES) {
            draft.write(bytes.slice(0, end - unwrittenBytes));
            bytes.flip().position(end - unwrittenBytes).compact();
        }
    }

    private boolean isTimeToRestart() {
        long poolBytes = 0;
        for (int column = 0; column < knownStrings.length; column++) {
            poolBytes += memory.rows().vector(column) instanceof BytesVector text
                    ? text.pool().usedBytes()
                    : 0;
        }
        return poolBytes > MAX_POOL_BYTES
                || rowsSinceRestart >= Math.max(RESTART_ROWS, (long) RESTART_ROWS_PER_STRING * memory.largestPool());
    }
}
