package io.ticklake.engine.internal.work;

/** The reusable buffers in which one job is done, and which then hold its result. One thread uses it at a time. */
public interface Worker extends AutoCloseable {
    @Override
    void close();
}
