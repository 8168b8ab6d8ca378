package io.ticklake.store.internal.gcs;

import com.google.cloud.BaseServiceException;
import com.google.cloud.ReadChannel;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/** A download as a stream. The request is made by the first read. */
final class GcsBody extends InputStream {
    static final long TO_THE_END = -1;

    private final ReadChannel channel;

    /** A negative {@code offset} counts from the end. */
    GcsBody(ReadChannel channel, long offset, long limit) {
        this.channel = channel;
        channel.setChunkSize(0); // Straight into the caller's array, so that what arrived before a break is kept.
        GcsRequests.send(() -> {
            channel.seek(offset);
            return limit == TO_THE_END ? channel : channel.limit(limit);
        });
    }

    @Override
    public int read() {
        byte[] one = new byte[1];
        return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        ByteBuffer buffer = ByteBuffer.wrap(target, offset, length);
        return GcsRequests.send(() -> channel.read(buffer));
    }

    @Override
    public void close() throws IOException {
        try {
            channel.close();
        } catch (BaseServiceException e) {
            throw new IOException(e);
        }
    }
}
