package io.ticklake;

import io.ticklake.error.InvalidInputException;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a {@link LiveCursor} follows its tables. Immutable: each refinement returns a new one. */
public final class Follow {
    private final Duration lateness;
    private final Duration idle;
    private final @Nullable Position position;
    private final Consumer<Revision> onRevision;
    private final Consumer<Position> onProgress;

    private Follow(
            Duration lateness,
            Duration idle,
            @Nullable Position position,
            Consumer<Revision> onRevision,
            Consumer<Position> onProgress) {
        this.lateness = lateness;
        this.idle = idle;
        this.position = position;
        this.onRevision = onRevision;
        this.onProgress = onProgress;
    }

    /**
     * Hands a tick on once the lake's clock has passed its time by more than this. Choose more than a tick can take from
     * its own time to its commit.
     *
     * @throws InvalidInputException if it is negative
     */
    public static Follow lateness(Duration value) {
        return new Follow(
                checked("lateness", value), ChronoUnit.FOREVER.getDuration(), null, Follow::refuse, reached -> {});
    }

    /**
     * Makes {@code next()} return false once it has waited this long for a tick, by the lake's clock. A later call waits anew.
     * With zero it looks at the tables once and never waits. By default it waits for ever.
     *
     * @throws InvalidInputException if it is negative
     */
    public Follow idle(Duration value) {
        return new Follow(lateness, checked("idle limit", value), position, onRevision, onProgress);
    }

    /** Goes on after a {@link LiveCursor#position() position} of the same sources. Null starts at their beginning. */
    public Follow resumeAt(@Nullable Position value) {
        return new Follow(lateness, idle, value, onRevision, onProgress);
    }

    /**
     * Tells a listener of each commit that adds or changes ticks at times which the cursor has passed. Without one, such a
     * commit fails the cursor. It is called from within {@code next()}, and what it throws fails the cursor too.
     */
    public Follow onRevision(Consumer<Revision> listener) {
        return new Follow(lateness, idle, position, listener, onProgress);
    }

    /**
     * Calls a listener from within {@code next()} whenever all ticks that were due at the last look at the tables have been
     * handed on, also while none come. It is the place to flush output and to save the position.
     */
    public Follow onProgress(Consumer<Position> listener) {
        return new Follow(lateness, idle, position, onRevision, listener);
    }

    /** How long a tick is held back. */
    public Duration lateness() {
        return lateness;
    }

    /** How long {@code next()} waits for a tick. */
    public Duration idle() {
        return idle;
    }

    /** Where the cursor goes on, or null if it starts at the beginning. */
    public @Nullable Position position() {
        return position;
    }

    /** The listener for revisions. The default one throws. */
    public Consumer<Revision> onRevision() {
        return onRevision;
    }

    /** The listener for progress. */
    public Consumer<Position> onProgress() {
        return onProgress;
    }

    private static Duration checked(String name, Duration value) {
        if (value.isNegative()) {
            throw new InvalidInputException("The " + name + " cannot be negative, as " + value + " is");
        }
        return value;
    }

    private static void refuse(Revision revision) {
        throw new InvalidInputException(revision + ". To be told and go on, use Follow.onRevision or --allow-late"
                + (revision.corrected() ? "" : "; to wait for such ticks, follow with more lateness"));
    }
}
