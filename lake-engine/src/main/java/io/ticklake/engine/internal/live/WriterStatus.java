package io.ticklake.engine.internal.live;

import io.ticklake.Commit;
import io.ticklake.LiveWriter;
import io.ticklake.error.AlreadyExistsException;
import java.time.Clock;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** What a live writer has to tell. Failures are also logged, since nobody may be asking. Thread-safe. */
final class WriterStatus {
    private static final Logger LOG = LoggerFactory.getLogger(LiveWriter.class);

    private final String writer;
    private final String tableLocation;
    private final Clock clock;
    private volatile @Nullable String refusal;

    // Guarded by this.
    private @Nullable Commit lastCommit;
    private @Nullable Throwable lastError;
    private @Nullable Instant lastErrorTime;
    private long ticksSetAside;

    WriterStatus(LiveTable table, String writer) {
        this.writer = writer;
        tableLocation = table.location();
        clock = table.resources().options().clock();
    }

    synchronized void committed(Commit commit) {
        lastCommit = commit;
    }

    /** Records an error that no caller will see. */
    void failed(Throwable error) {
        threw(error);
        LOG.warn("Live writer '{}' of {}: {}", writer, tableLocation, error.getMessage(), error);
    }

    /** Records an error that goes to the caller. */
    synchronized void threw(Throwable error) {
        lastError = error;
        lastErrorTime = clock.instant();
    }

    synchronized void setAside(long ticks, Throwable why) {
        ticksSetAside += ticks;
        failed(why);
    }

    /** Makes all further writes fail. */
    void refuse(String why) {
        if (refusal == null) {
            refusal = why;
            failed(new AlreadyExistsException(why));
        }
    }

    void requireNotRefused() {
        String why = refusal;
        if (why != null) {
            throw new AlreadyExistsException(why);
        }
    }

    synchronized LiveWriter.Status with(long backlog) {
        return new LiveWriter.Status(backlog, lastCommit, lastError, lastErrorTime, ticksSetAside);
    }
}
