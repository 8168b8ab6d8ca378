package io.ticklake.engine.internal.cache;

import io.ticklake.engine.internal.cache.folder.CacheFolder;
import io.ticklake.engine.internal.cache.folder.Draft;
import io.ticklake.engine.internal.cache.folder.EntryName;
import io.ticklake.engine.internal.work.Grant;
import io.ticklake.engine.internal.work.Interrupts;
import io.ticklake.error.MemoryBudgetException;
import io.ticklake.internal.batch.Batch;
import java.io.IOException;
import java.time.Instant;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The entries that one scan adds to the cache, one at a time. No failure to write reaches the scan: it loses the entry, and
 * the scan writes no more. Not thread-safe.
 */
final class EntryWrites implements AutoCloseable {
    /** Another writer that has added nothing for this long is idle, or waits for us. */
    private static final long STALL_MILLIS = 2000;

    /** One that takes longer than this for a row, after the same grace, is held back by a slow consumer. */
    private static final long PATIENCE_NANOS_PER_ROW = 200;

    private static final long MAX_PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

    private final CacheFolder folder;
    private final ScanEntries entries;
    private final BlockMemory memory;
    private final int timeColumn;
    private final Instant started = Instant.now();
    private @Nullable EntryWriter writer;
    private boolean failed;
    private boolean patient = true;
    private boolean markedAsUsed;

    EntryWrites(CacheFolder folder, ScanEntries entries, BlockMemory memory, int timeColumn) {
        this.folder = folder;
        this.entries = entries;
        this.memory = memory;
        this.timeColumn = timeColumn;
    }

    boolean hasFailed() {
        return failed;
    }

    /**
     * Publishes the current entry, if there is one, and begins that of a stretch. False if this scan is not to write it. The new
     * one is taken first, so that scans which wait for the current one find that they can wait for the next too.
     */
    boolean moveTo(Stretch stretch) {
        Draft next = null;
        try {
            next = failed ? null : folder.begin(entries.nameOf(stretch), this::markEntriesAsUsed);
        } catch (IOException e) {
            stop(e);
        }
        publish();
        writer = next == null ? null : new EntryWriter(next, memory, timeColumn);
        return writer != null;
    }

    /** Adds a range of a batch's rows to the current entry. */
    void add(Batch batch, int from, int to) {
        try {
            if (writer != null) {
                writer.add(batch, from, to);
            }
        } catch (IOException | MemoryBudgetException e) {
            stop(e);
            close();
            memory.close();
        }
    }

    /** Publishes the current entry, which has all its rows. */
    void publish() {
        try {
            if (writer != null) {
                writer.publish();
            }
        } catch (IOException e) {
            stop(e);
        }
        close();
    }

    /**
     * Waits while another scan writes a stretch's entry, so that many scans which start together decode it once. Waiting only
     * saves work, so it is given up for good if that scan is slow.
     */
    void awaitOtherWriter(Stretch stretch, Grant grant) {
        EntryName name = entries.nameOf(stretch);
        long start = System.nanoTime();
        long patience = TimeUnit.MILLISECONDS.toNanos(STALL_MILLIS) + PATIENCE_NANOS_PER_ROW * stretch.rows();
        while (patient && System.currentTimeMillis() - folder.lastWriteByAnother(name) < STALL_MILLIS) {
            long waited = System.nanoTime() - start;
            patient = waited < patience;
            LockSupport.parkNanos(Math.min(MAX_PAUSE_NANOS, MAX_PAUSE_NANOS / 16 + waited));
            grant.requireNotCancelled();
        }
    }

    /** Drops the current entry. It can be used again afterwards. */
    @Override
    public void close() {
        EntryWriter current = writer;
        writer = null;
        if (current != null) {
            Interrupts.deferDuring(() -> {
                try {
                    current.close();
                } catch (IOException e) {
                    stop(e);
                }
            });
        }
    }

    private void stop(Exception cause) {
        failed = true;
        folder.report(cause);
    }

    /** Keeps an eviction from taking the entries that this scan has yet to reach. */
    private Instant markEntriesAsUsed() {
        if (!markedAsUsed) {
            markedAsUsed = true;
            for (Stretch stretch : entries.stretches()) {
                EntryName name = entries.find(stretch);
                if (name != null) {
                    folder.markUsed(name);
                }
            }
        }
        return started;
    }
}
