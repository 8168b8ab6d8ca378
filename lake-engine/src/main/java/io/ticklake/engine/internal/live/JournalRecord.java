package io.ticklake.engine.internal.live;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32C;

/**
 * The frame around each piece of a journal. A write is one record or several in a row, and counts only if its last is
 * there. An instance is a reusable buffer for one record. Not thread-safe.
 *
 * <pre>
 * int32 payload length | int32 rows | int32 flags | int32 CRC-32C of the payload | int32 CRC-32C of these 16 bytes | payload
 * </pre>
 *
 * All numbers are little-endian.
 */
@SuppressWarnings("ByteBufferBackingArray") // Its buffers are all its own, from allocate().
final class JournalRecord {
    static final int HEADER_BYTES = 20;

    /** Flags: the record begins a write, or ends one. */
    static final int FIRST = 1;

    static final int LAST = 2;

    private static final int ROWS_AT = 4;
    private static final int FLAGS_AT = 8;
    private static final int PAYLOAD_CRC_AT = 12;
    private static final int HEADER_CRC_AT = 16;

    /** What reading a record found. */
    enum Found {
        SOUND,
        /** The bytes end before it does, as they do where a process was killed while it wrote. */
        CUT_SHORT,
        DAMAGED
    }

    private final CRC32C crc = new CRC32C();
    private ByteBuffer buffer = allocate(1 << 12);

    /** Begins a record, and returns the buffer to put exactly this many bytes in. */
    ByteBuffer begin(int rows, int payloadBytes) {
        makeRoom(payloadBytes);
        buffer.putInt(0, payloadBytes).putInt(ROWS_AT, rows);
        return payload();
    }

    /** Finishes the record that was begun, and writes it. */
    void write(JournalBytes target, long offset, int flags) throws IOException {
        buffer.putInt(FLAGS_AT, flags).putInt(PAYLOAD_CRC_AT, checksum(HEADER_BYTES, payloadBytes()));
        buffer.putInt(HEADER_CRC_AT, checksum(0, HEADER_CRC_AT));
        target.write(offset, buffer.array(), size());
    }

    /** Reads the next record from a stream that has this many bytes left. */
    Found read(InputStream in, long available) throws IOException {
        if (available < HEADER_BYTES) {
            return Found.CUT_SHORT;
        }
        in.readNBytes(buffer.array(), 0, HEADER_BYTES);
        if (buffer.getInt(HEADER_CRC_AT) != checksum(0, HEADER_CRC_AT) || payloadBytes() < 0) {
            return Found.DAMAGED;
        } else if (payloadBytes() > available - HEADER_BYTES) {
            return Found.CUT_SHORT;
        }
        makeRoom(payloadBytes());
        in.readNBytes(buffer.array(), HEADER_BYTES, payloadBytes());
        return buffer.getInt(PAYLOAD_CRC_AT) == checksum(HEADER_BYTES, payloadBytes()) ? Found.SOUND : Found.DAMAGED;
    }

    /** Whether an array holds a sound header of a write's first record at an offset. */
    boolean beginsWrite(byte[] bytes, int offset) {
        System.arraycopy(bytes, offset, buffer.array(), 0, HEADER_BYTES);
        return has(FIRST) && buffer.getInt(HEADER_CRC_AT) == checksum(0, HEADER_CRC_AT);
    }

    ByteBuffer payload() {
        return buffer.limit(size()).position(HEADER_BYTES);
    }

    int size() {
        return HEADER_BYTES + payloadBytes();
    }

    int rows() {
        return buffer.getInt(ROWS_AT);
    }

    boolean has(int flag) {
        return (buffer.getInt(FLAGS_AT) & flag) != 0;
    }

    private int payloadBytes() {
        return buffer.getInt(0);
    }

    private void makeRoom(int payloadBytes) {
        if (buffer.capacity() - HEADER_BYTES < payloadBytes) {
            buffer = allocate(HEADER_BYTES + payloadBytes).put(0, buffer.array(), 0, HEADER_BYTES);
        }
    }

    private int checksum(int offset, int length) {
        crc.reset();
        crc.update(buffer.array(), offset, length);
        return (int) crc.getValue();
    }

    private static ByteBuffer allocate(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
