package io.ticklake.engine.internal.follow;

import io.ticklake.Follow;
import io.ticklake.Position;
import io.ticklake.TickCursor;
import io.ticklake.error.CancelledException;
import io.ticklake.internal.Times;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Moves a live cursor from tick to tick, keeps its position, and paces its looks at the tables. Only stopping is thread-safe. */
final class Progress {
    /** A file is read again at each look until its last tick is due, so a longer lateness gets fewer looks. */
    private static final int LOOKS_IN_LATENESS = 5;

    private static final Duration SHORTEST_PAUSE = Duration.ofMillis(10);
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(1);

    private final Follower follower;
    private final Follow options;
    private final TickCursor ticks;
    private final Duration pause;
    private final CountDownLatch stopped = new CountDownLatch(1);
    private Instant lastLook = Instant.MIN;

    private long nanos = Long.MIN_VALUE;
    private long ticksAtTime;

    /** The ticks of the position's instant that an earlier cursor has handed on. */
    private long ticksToSkip;

    Progress(Follower follower, TickCursor ticks) {
        this.follower = follower;
        this.options = follower.options;
        this.ticks = ticks;
        this.pause = least(
                LONGEST_PAUSE,
                Collections.max(List.of(SHORTEST_PAUSE, options.lateness().dividedBy(LOOKS_IN_LATENESS))));
        Position start = options.position();
        if (start != null) {
            nanos = Times.toNanos(start.time());
            ticksAtTime = start.ticksAtTime();
            ticksToSkip = ticksAtTime;
        }
    }

    boolean next() {
        return !isStopped() && (step() || awaitTick());
    }

    Position position() {
        return follower.positionAt(nanos, ticksAtTime);
    }

    void stop() {
        stopped.countDown();
    }

    boolean isStopped() {
        return stopped.getCount() == 0;
    }

    /** Moves to the next tick before the watermark, or else to the watermark. */
    private boolean step() {
        while (ticks.next()) {
            if (ticksToSkip == 0) {
                ticksAtTime = ticks.timeNanos() == nanos ? ticksAtTime + 1 : 1;
                nanos = ticks.timeNanos();
                return true;
            }
            ticksToSkip--;
        }
        ticksToSkip = 0;
        if (nanos < follower.watermark()) {
            nanos = follower.watermark();
            ticksAtTime = 0;
            options.onProgress().accept(position());
        }
        return false;
    }

    private boolean awaitTick() {
        Instant start = follower.now();
        Duration idleLeft = options.idle();
        // A cursor that resumes after the end of its range still has commits to check.
        while (lastLook.equals(Instant.MIN) || !follower.hasEnded()) {
            if (!sleep(least(idleLeft, pause.minus(since(lastLook))))) {
                return false;
            }
            lastLook = follower.now();
            follower.advance(lastLook);
            if (step()) {
                return true;
            }
            idleLeft = options.idle().minus(since(start));
            if (idleLeft.isNegative() || idleLeft.isZero()) {
                return false;
            }
        }
        return false;
    }

    /** False if the cursor is stopped. */
    private boolean sleep(Duration span) {
        try {
            return !stopped.await(span.isNegative() ? 0 : span.toNanos(), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancelledException("A live replay was interrupted");
        }
    }

    /** Zero if the clock has been set back. */
    private Duration since(Instant time) {
        Instant now = follower.now();
        return now.isBefore(time) ? Duration.ZERO : Duration.between(time, now);
    }

    private static Duration least(Duration one, Duration other) {
        return one.compareTo(other) < 0 ? one : other;
    }
}
