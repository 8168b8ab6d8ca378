package io.ticklake.parquet.internal.format;

import io.ticklake.error.CorruptDataException;
import java.nio.ByteBuffer;
import net.jpountz.lz4.LZ4Factory;
import net.jpountz.lz4.LZ4SafeDecompressor;

/** Parquet's two LZ4 codecs, for reading. Each method returns how many bytes it produced. */
final class Lz4 {
    private static final int FRAME_HEADER_BYTES = 2 * Integer.BYTES;
    private static final LZ4SafeDecompressor BLOCKS = LZ4Factory.safeInstance().safeDecompressor();

    private Lz4() {}

    /** LZ4_RAW: one bare block. */
    static int block(byte[] source, int offset, int length, byte[] target, int at, int room) {
        return BLOCKS.decompress(source, offset, length, target, at, room);
    }

    /**
     * The deprecated codec. Hadoop writes frames: a big-endian plain length, then blocks that add up to it, each after its
     * stored length. Old parquet-cpp wrote a bare block under the same name, whose first bytes make no such lengths.
     */
    static int framedOrBlock(byte[] source, int offset, int length, byte[] target, int at, int room) {
        ByteBuffer frames = ByteBuffer.wrap(source, offset, length);
        if (length < FRAME_HEADER_BYTES
                || Integer.compareUnsigned(frames.getInt(offset), room) > 0
                || Integer.compareUnsigned(frames.getInt(offset + Integer.BYTES), length - FRAME_HEADER_BYTES) > 0) {
            return block(source, offset, length, target, at, room);
        }
        int done = 0;
        while (frames.remaining() >= FRAME_HEADER_BYTES) {
            long frameEnd = (long) done + frames.getInt();
            while (done < frameEnd) {
                int stored = frames.remaining() < Integer.BYTES ? -1 : frames.getInt();
                if (stored < 0 || stored > frames.remaining()) {
                    throw new CorruptDataException("an LZ4 frame is cut short");
                }
                done += block(source, frames.position(), stored, target, at + done, room - done);
                frames.position(frames.position() + stored);
            }
        }
        return done;
    }
}
