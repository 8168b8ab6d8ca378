package io.ticklake.store;

/** An object being written, in bounded memory. Not thread-safe, though it may pass from one thread to another. */
public interface Upload extends AutoCloseable {
    /** Adds bytes to the end. The caller may reuse the array at once. */
    void write(byte[] bytes, int offset, int length);

    /** Makes the object durable and visible. */
    void finish();

    /** Discards the object, unless it was finished. */
    @Override
    void close();
}
