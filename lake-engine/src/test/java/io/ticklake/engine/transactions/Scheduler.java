package io.ticklake.engine.transactions;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import java.util.concurrent.Semaphore;

/**
 * Runs actors on threads of their own, but only one at a time, and passes the turn only where the running one asks. So
 * the seed alone decides how they interleave. The semaphores also publish whatever the last actor wrote.
 */
final class Scheduler {
    private final Random random;
    private final List<Seat> seats = new ArrayList<>();
    private final Semaphore finished = new Semaphore(0);
    private Seat running;
    private int operationsDone;

    private static final class Seat {
        final Semaphore turn = new Semaphore(0);
        int stalledUntil;
    }

    Scheduler(Random random) {
        this.random = random;
    }

    /** Returns when all actors have. */
    void run(List<Runnable> actors, Executor threads) {
        for (Runnable actor : actors) {
            Seat seat = new Seat();
            seats.add(seat);
            threads.execute(() -> {
                seat.turn.acquireUninterruptibly();
                try {
                    actor.run();
                } finally {
                    seats.remove(seat);
                    (seats.isEmpty() ? finished : chooseNext().turn).release();
                }
            });
        }
        chooseNext().turn.release();
        finished.acquireUninterruptibly();
    }

    void operationDone() {
        operationsDone++;
    }

    /** Ends every stall. */
    void wakeAll() {
        seats.forEach(seat -> seat.stalledUntil = 0);
    }

    /** Holds the running actor until others have finished this many operations, or none of them can go on. */
    void stall(int operations) {
        Seat mine = running;
        mine.stalledUntil = operationsDone + operations;
        if (chooseNext() != mine) {
            running.turn.release();
            mine.turn.acquireUninterruptibly();
        }
    }

    private Seat chooseNext() {
        List<Seat> ready = seats.stream()
                .filter(seat -> seat.stalledUntil <= operationsDone)
                .toList();
        running = ready.isEmpty()
                ? Collections.min(seats, Comparator.comparingInt(seat -> seat.stalledUntil))
                : ready.get(random.nextInt(ready.size()));
        return running;
    }
}
