package io.ticklake.engine.internal.spill;

import io.ticklake.parquet.internal.encoding.ByteSink;
import io.ticklake.parquet.internal.encoding.ByteSource;
import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Consecutive rows of a run, as they lie in a spill file: a header, then the body that {@link BlockCodec} wrote.
 *
 * <pre>
 * int32  CRC-32C of all that follows
 * int32  length of the body
 * int32  rows
 * int32  length of their distinct strings
 * int64  first time
 * int64  last time
 * </pre>
 *
 * <p>The body is read once, by the first window that needs it, and kept for the next ones. Thread-safe.
 */
final class SpillBlock {
    static final int HEADER_BYTES = 4 * Integer.BYTES + 2 * Long.BYTES;

    final int rows;
    final int textBytes;
    final long first;
    final long last;

    private final SpillFile file;
    private final long offset;
    private final byte[] header = new byte[HEADER_BYTES];
    private final int checksum;
    private final int bodyBytes;
    private byte @Nullable [] body;

    /** Reads the header at an offset. */
    SpillBlock(SpillFile file, long offset) {
        this.file = file;
        this.offset = offset;
        file.read(offset, header, HEADER_BYTES);
        ByteBuffer fields = ByteBuffer.wrap(header);
        checksum = fields.getInt();
        bodyBytes = fields.getInt();
        rows = fields.getInt();
        textBytes = fields.getInt();
        first = fields.getLong();
        last = fields.getLong();
        if (bodyBytes < 0 || end() > file.size() || rows <= 0 || first > last) {
            throw file.damaged();
        }
    }

    /** Fills in the header at {@code start}, whose body reaches to the end of the sink. */
    static void writeHeader(ByteSink sink, int start, int rows, int textBytes, long first, long last) {
        ByteBuffer fields = ByteBuffer.wrap(sink.array(), start + Integer.BYTES, HEADER_BYTES - Integer.BYTES);
        fields.putInt(sink.size() - start - HEADER_BYTES)
                .putInt(rows)
                .putInt(textBytes)
                .putLong(first)
                .putLong(last);
        CRC32C crc = new CRC32C();
        crc.update(sink.array(), start + Integer.BYTES, sink.size() - start - Integer.BYTES);
        fields.putInt(start, (int) crc.getValue());
    }

    /** The memory that rows take in a merge's window: packed, as read and as sorted, with the sort's scratch space. */
    static long windowBytes(long slotBytesPerRow, long rows, long textBytes) {
        return rows * slotBytesPerRow + 3 * textBytes;
    }

    /** Where the next block starts. */
    long end() {
        return offset + HEADER_BYTES + bodyBytes;
    }

    /** Frees the body, which no other window needs. */
    synchronized void dropBody() {
        body = null;
    }

    synchronized ByteSource body() {
        if (body == null) {
            byte[] bytes = new byte[bodyBytes + ByteSource.PADDING];
            file.read(offset + HEADER_BYTES, bytes, bodyBytes);
            CRC32C crc = new CRC32C();
            crc.update(header, Integer.BYTES, HEADER_BYTES - Integer.BYTES);
            crc.update(bytes, 0, bodyBytes);
            if ((int) crc.getValue() != checksum) {
                throw file.damaged();
            }
            body = bytes;
        }
        return new ByteSource().point(body, 0, bodyBytes);
    }
}
