package io.ticklake.engine.internal.cache;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.ticklake.engine.internal.cache.folder.EntryName;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/**
 * The end of an entry's file, which lists its blocks. They lie end to end from the file's start.
 *
 * <p>Each block has its length, its CRC-32C, its last time, and whether it begins with empty pools. Then come the number of
 * blocks, that number's complement, and a CRC-32C of the list and the entry's name. So no length is used before it is
 * checked, and a block counts only at its own place in its own entry.
 */
final class BlockIndex {
    private static final int LENGTH = 0;
    private static final int CHECKSUM = LENGTH + Integer.BYTES;
    private static final int LAST_TIME = CHECKSUM + Integer.BYTES;
    private static final int RESTARTS = LAST_TIME + Long.BYTES;
    private static final int RECORD_BYTES = RESTARTS + 1;
    private static final int TAIL_BYTES = 3 * Integer.BYTES;

    /** Its position is the end of the list. */
    private ByteBuffer list;

    BlockIndex() {
        this(ByteBuffer.allocate(64 * RECORD_BYTES));
    }

    private BlockIndex(ByteBuffer list) {
        this.list = list;
    }

    static BlockIndex read(FileChannel file, EntryName name) throws IOException {
        long listEnd = file.size() - TAIL_BYTES;
        require(listEnd >= 0);
        ByteBuffer tail = readFully(file, listEnd, ByteBuffer.allocate(TAIL_BYTES));
        int blocks = tail.getInt();
        require(tail.getInt() == ~blocks
                && blocks >= 0
                && blocks <= Math.min(listEnd, Integer.MAX_VALUE) / RECORD_BYTES);
        ByteBuffer list = ByteBuffer.allocate(blocks * RECORD_BYTES);
        readFully(file, listEnd - list.capacity(), list);
        BlockIndex index = new BlockIndex(list.position(list.limit()));
        require(tail.getInt() == index.checksum(name));
        return index;
    }

    /** Lists the next block, which is a buffer's remaining bytes. */
    void add(ByteBuffer block, long lastTime, boolean restarts) {
        if (list.remaining() < RECORD_BYTES + TAIL_BYTES) {
            list = ByteBuffer.allocate(2 * list.capacity()).put(list.flip());
        }
        list.putInt(block.remaining()).putInt(checksumOf(block));
        list.putLong(lastTime).put((byte) (restarts ? 1 : 0));
    }

    /** The bytes that end the file. No block can be added afterwards. */
    ByteBuffer finish(EntryName name) {
        int blocks = blocks();
        int checksum = checksum(name);
        return list.putInt(blocks).putInt(~blocks).putInt(checksum).flip();
    }

    /** Fills a buffer with a block that starts at an offset, and checks it. */
    ByteBuffer readBlock(FileChannel file, int block, long offset, ByteBuffer buffer) throws IOException {
        readFully(file, offset, buffer.limit(length(block)));
        require(checksumOf(buffer) == list.getInt(block * RECORD_BYTES + CHECKSUM));
        return buffer;
    }

    int blocks() {
        return list.position() / RECORD_BYTES;
    }

    int length(int block) {
        return list.getInt(block * RECORD_BYTES + LENGTH);
    }

    /** The next block has only later times. */
    long lastTime(int block) {
        return list.getLong(block * RECORD_BYTES + LAST_TIME);
    }

    /** Whether a block begins with empty pools, so that reading can start there. */
    boolean restarts(int block) {
        return list.get(block * RECORD_BYTES + RESTARTS) != 0;
    }

    long heldBytes() {
        return list.capacity();
    }

    private int checksum(EntryName name) {
        CRC32C crc = new CRC32C();
        crc.update(name.toString().getBytes(UTF_8));
        crc.update(list.array(), 0, list.position());
        return (int) crc.getValue();
    }

    private static int checksumOf(ByteBuffer bytes) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.duplicate());
        return (int) crc.getValue();
    }

    private static ByteBuffer readFully(FileChannel file, long offset, ByteBuffer target) throws IOException {
        while (target.hasRemaining()) {
            if (file.read(target, offset + target.position()) < 0) {
                throw new EOFException("an entry was cut short");
            }
        }
        return target.flip();
    }

    private static void require(boolean sound) throws IOException {
        if (!sound) {
            throw new IOException("an entry was damaged");
        }
    }
}
