package io.ticklake.txlog.internal;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes the {@link CheckpointHint} in the background, because GCS takes only one write a second to a name and a commit
 * must not wait for that. Of the hints that come while one is on its way, only the newest is written. Thread-safe.
 */
final class HintWriter {
    private static final Logger LOG = LoggerFactory.getLogger(HintWriter.class);

    /** On a disk the write is soon over, and waiting for it leaves the folder at rest when the commit returns. */
    private static final long LOCAL_WAIT_MILLIS = 200;

    private final LogFolder folder;
    private final Executor background;

    // Guarded by this.
    private CheckpointHint newest = CheckpointHint.NONE;
    private CheckpointHint sent = CheckpointHint.NONE;
    private boolean writing;

    HintWriter(LogFolder folder, Executor background) {
        this.folder = folder;
        this.background = background;
    }

    /** The newest hint that this writer was given, written or not. */
    synchronized CheckpointHint newest() {
        return newest;
    }

    void offer(CheckpointHint hint) {
        synchronized (this) {
            newest = hint.version() > newest.version() ? hint : newest;
            if (writing) {
                return;
            }
            writing = true;
        }
        CompletableFuture<@Nullable Void> written = CompletableFuture.runAsync(this::writeAll, background);
        if (folder.store().readHints().parallelRequests() == 0) {
            written.copy()
                    .completeOnTimeout(null, LOCAL_WAIT_MILLIS, TimeUnit.MILLISECONDS)
                    .join();
        }
    }

    private void writeAll() {
        for (CheckpointHint hint = takeUnsent(); hint != null; hint = takeUnsent()) {
            try {
                hint.write(folder);
            } catch (RuntimeException e) {
                LOG.warn("Could not point to the checkpoint of version {} of {}", hint.version(), folder.location(), e);
            }
        }
    }

    private synchronized @Nullable CheckpointHint takeUnsent() {
        writing = !newest.equals(sent);
        sent = newest;
        return writing ? newest : null;
    }
}
