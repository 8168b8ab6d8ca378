package io.ticklake.txlog.internal;

import io.ticklake.error.ConflictException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.txlog.internal.action.CommitText;
import io.ticklake.txlog.internal.action.RemoveFile;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The commit loop: plan against the newest state, put the next version, and after a lost race catch up and plan again. */
final class Committer {
    private static final Logger LOG = LoggerFactory.getLogger(Committer.class);
    private static final int MAX_ATTEMPTS = 1000;

    private final LogFolder folder;
    private final LogHead head;
    private final Clock clock;

    /** Correctness does not need it: it only keeps this process's threads from wasting puts on each other. */
    private final Lock turn = new ReentrantLock();

    /** A commit that was won, and the state that it made. */
    record Won(LogEntry entry, LogState state) {}

    Committer(LogFolder folder, LogHead head, Clock clock) {
        this.folder = folder;
        this.head = head;
        this.clock = clock;
    }

    /**
     * Commits an operation, unless it turns out to be needless.
     *
     * @throws UnknownOutcomeException if it may yet land; after any other {@link TickLakeException} it cannot
     */
    Optional<Won> commit(Operation operation) {
        Optional<Won> won;
        turn.lock();
        try {
            won = race(operation);
        } finally {
            turn.unlock();
        }
        won.ifPresent(commit -> checkpointIfDue(commit.state()));
        return won;
    }

    private Optional<Won> race(Operation operation) {
        Backoff backoff = new Backoff();
        LogState current = head.known();
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            current.requireWritable();
            // Times rise strictly, whatever the clock does.
            long timeMillis = Math.max(clock.millis(), current.timeMillis() + 1);
            Optional<Operation.Draft> draft = operation.plan(current, timeMillis);
            if (draft.isEmpty()) {
                return Optional.empty();
            }
            LogEntry entry =
                    new LogEntry(current.version() + 1, timeMillis, draft.get().seal(timeMillis));
            refuseRemovalIfAppendOnly(current, entry);
            // Built first: a commit that we could not read back is never sent.
            LogState next =
                    new StateBuilder(folder.location(), current).apply(entry).build();
            if (CommitPut.wins(folder, entry.version(), CommitText.print(entry.actions()))
                    && head.isReachable(entry.version())) {
                head.advanceTo(next);
                return Optional.of(new Won(entry, next));
            }
            backoff.pause();
            current = head.latest();
        }
        throw new ConflictException(
                "Other writers won " + MAX_ATTEMPTS + " races in a row for " + folder.location() + "; write again");
    }

    private void refuseRemovalIfAppendOnly(LogState current, LogEntry entry) {
        if (current.definition().isAppendOnly() && entry.all(RemoveFile.class).anyMatch(RemoveFile::dataChange)) {
            throw new InvalidInputException(
                    "Table " + folder.location() + " has delta.appendOnly set, so rows cannot be removed from it");
        }
    }

    /** A checkpoint only saves time, so its failure never fails the commit. */
    private void checkpointIfDue(LogState state) {
        if (state.version() % Checkpoint.INTERVAL == 0) {
            try {
                Checkpoint.write(folder, state);
            } catch (RuntimeException e) {
                LOG.warn("Could not checkpoint version {} of {}", state.version(), folder.location(), e);
            }
        }
    }
}
