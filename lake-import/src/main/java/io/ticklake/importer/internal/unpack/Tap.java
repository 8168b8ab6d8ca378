package io.ticklake.importer.internal.unpack;

import java.io.IOException;
import java.io.InputStream;

/** A stream that shows every byte to a listener, even those that its reader skips. */
public final class Tap extends InputStream {
    /** Sees the bytes in order. What it throws ends the read. */
    public interface Listener {
        void accept(byte[] bytes, int offset, int length) throws IOException;

        /** Called whenever a read meets the end. */
        default void end() throws IOException {}
    }

    private final InputStream source;
    private final Listener listener;
    private final byte[] single = new byte[1];

    Tap(InputStream source, Listener listener) {
        this.source = source;
        this.listener = listener;
    }

    @Override
    public int read() throws IOException {
        return readNBytes(single, 0, 1) == 0 ? -1 : single[0] & 0xff;
    }

    @Override
    public int read(byte[] target, int offset, int length) throws IOException {
        int count = source.read(target, offset, length);
        if (count < 0) {
            listener.end();
        } else {
            listener.accept(target, offset, count);
        }
        return count;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }
}
