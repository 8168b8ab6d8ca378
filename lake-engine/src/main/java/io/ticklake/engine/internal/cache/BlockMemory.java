package io.ticklake.engine.internal.cache;

import io.ticklake.Schema;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.MemoryBudget;
import io.ticklake.engine.internal.work.Spares;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.internal.batch.Batch;
import io.ticklake.internal.batch.BytesVector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/**
 * A block's bytes and its rows, which one scan uses for entry after entry. They are small, so that a block stays in the
 * processor's cache from its checksum to its use. Growing past the budget is a {@link MemoryBudgetException}. Not thread-safe.
 */
final class BlockMemory implements AutoCloseable {
    /** Buffers come in few sizes, so that the next scan can use them again. */
    private static final int BUFFER_STEP_BYTES = 128 << 10;

    private static final int MAX_BUFFER_BYTES = 1 << 30;
    private static final String PURPOSE = "A block of the replay cache";

    private final Schema schema;
    private final Spares spares;
    private final MemoryBudget.Reservation memory;
    private Batch rows;
    private BlockFormat format = new BlockFormat();

    /** Direct, since the JDK would copy a heap buffer through one. */
    private ByteBuffer buffer = ByteBuffer.allocate(0);

    private long chargedBytes;

    BlockMemory(Schema schema, Spares spares, Grant grant) {
        this.schema = schema;
        this.spares = spares;
        this.memory = grant.reservation();
        this.rows = new Batch(schema);
    }

    Batch rows() {
        return rows;
    }

    BlockFormat format() {
        return format;
    }

    /** The number of strings in the largest pool of the rows. */
    int largestPool() {
        int largest = 0;
        for (int column = 0; column < schema.size(); column++) {
            if (rows.vector(column) instanceof BytesVector text) {
                largest = Math.max(largest, text.pool().size());
            }
        }
        return largest;
    }

    /** The buffer, positioned after the bytes that it is to keep, and with room for this many more. */
    ByteBuffer bufferAfter(int keptBytes, long moreBytes) {
        long bytes = keptBytes + moreBytes;
        if (bytes > MAX_BUFFER_BYTES) {
            throw new MemoryBudgetException(PURPOSE + " cannot hold more than 1 GiB");
        } else if (bytes > buffer.capacity()) {
            int capacity = (int) (bytes / BUFFER_STEP_BYTES + 1) * BUFFER_STEP_BYTES;
            charge(capacity - buffer.capacity());
            ByteBuffer larger = spares.take(shapeOf(capacity), ByteBuffer.class, capacity)
                    .orElseGet(() -> ByteBuffer.allocateDirect(capacity).order(ByteOrder.LITTLE_ENDIAN));
            larger.clear().put(buffer.slice(0, keptBytes));
            replaceBuffer(larger);
        }
        return buffer.clear().position(keptBytes);
    }

    /** Charges the grant for the buffer, the rows as they have grown, and this much more. */
    void charge(long moreBytes) {
        long bytes = buffer.capacity() + rows.heldBytes() + format.heldBytes() + moreBytes;
        if (bytes > chargedBytes) {
            memory.take(bytes, PURPOSE);
            chargedBytes = bytes;
        }
    }

    /** Gives all memory back. It can be used again afterwards. */
    @Override
    public void close() {
        replaceBuffer(ByteBuffer.allocate(0));
        rows = new Batch(schema);
        format = new BlockFormat();
        chargedBytes = 0;
        memory.close();
    }

    private void replaceBuffer(ByteBuffer other) {
        spares.give(shapeOf(buffer.capacity()), buffer, buffer.capacity());
        buffer = other;
    }

    private static Object shapeOf(int capacity) {
        return List.of(BlockMemory.class, capacity);
    }
}
