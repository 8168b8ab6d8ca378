package io.ticklake.txlog.internal;

import io.ticklake.error.ConflictException;
import io.ticklake.error.InvalidInputException;
import io.ticklake.error.TickLakeException;
import io.ticklake.error.UnknownOutcomeException;
import io.ticklake.txlog.internal.action.CommitText;
import io.ticklake.txlog.internal.action.RemoveFile;
import java.time.Clock;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** The commit loop: plan against the newest state, put the next version, and after a lost race catch up and plan again. */
final class Committer {
    private static final int MAX_ATTEMPTS = 1000;

    /** After a put that took this long, the log may no longer be the one that was confirmed before it. */
    private static final long SLOW_PUT_MILLIS = 1000;

    private final LogFolder folder;
    private final LogHead head;
    private final Clock clock;
    private final Checkpointer checkpointer;

    /** Correctness does not need it: it only keeps this process's threads from wasting puts on each other. */
    private final Lock turn = new ReentrantLock();

    /** A commit that was won, and the state that it made. */
    record Won(LogEntry entry, LogState state) {}

    Committer(LogFolder folder, LogHead head, Clock clock, Executor background) {
        this.folder = folder;
        this.head = head;
        this.clock = clock;
        checkpointer = new Checkpointer(folder, background);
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
        won.ifPresent(commit -> checkpointer.after(commit.state()));
        return won;
    }

    private Optional<Won> race(Operation operation) {
        Backoff backoff = new Backoff();
        long confirmedMillis = clock.millis();
        LogState current = head.confirmed();
        for (int attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
            current.requireWritable();
            long timeMillis = new CommitTimes(folder, current).next(clock.millis());
            Optional<Operation.Draft> draft = operation.plan(current, timeMillis);
            if (draft.isEmpty()) {
                return Optional.empty();
            }
            LogEntry entry = draft.get().seal(current, timeMillis);
            refuseRemovalIfAppendOnly(current, entry);
            // Built first: a commit that we could not read back, or write after, is never sent.
            LogState next = new StateBuilder(folder, current).apply(entry).build();
            next.requireWritable();
            byte[] content = CommitText.print(entry.actions());
            boolean put = CommitPut.wins(folder, entry.version(), content);
            boolean inDoubt = Math.abs(clock.millis() - confirmedMillis) >= SLOW_PUT_MILLIS
                    || !current.definition().keepsLog();
            if (put && (!inDoubt || head.isReachable(entry, current))) {
                head.advanceTo(next);
                checkpointer.remember(entry.version(), content);
                return Optional.of(new Won(entry, next));
            }
            backoff.pause();
            confirmedMillis = clock.millis();
            // A commit that was taken back left no successor to show what has become of the log.
            current = put ? head.confirmed() : head.latest();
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
}
