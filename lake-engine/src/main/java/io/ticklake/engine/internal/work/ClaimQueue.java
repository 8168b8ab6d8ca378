package io.ticklake.engine.internal.work;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * Lets replays take turns when there are too many to give each a whole slice. A window smaller than a slice decodes the same
 * pages again and again, so fifty replays finish sooner a few at a time than all at once. A claim secures a share that
 * is large enough, until its query ends.
 *
 * <p>Waiting only saves work, so it is given up whenever it might not: the query then goes on with its even share. That
 * rules out a deadlock, whatever the holders of the claims are waiting for. Guarded by the budget's lock.
 */
final class ClaimQueue {
    /** Holders that have read nothing for this long are idle, slow or waiting for us. */
    private static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A stall must be seen this often in a row, since a garbage collection looks like one. */
    private static final int STALL_CHECKS = 3;

    private static final long CHECK_MILLIS = 40;

    /** A query waits while each of the others reads up to this many times its own rows, so a short one never waits long. */
    private static final int PATIENCE = 16;

    private final MemoryBudget budget;
    private final Set<Account> holders = new HashSet<>();
    private final Deque<Account> waiting = new ArrayDeque<>();
    private long rowsReadByHolders;
    private long lastProgressNanos;

    ClaimQueue(MemoryBudget budget) {
        this.budget = budget;
    }

    /** Claims a share if there is room and nobody is ahead. A holder that needs more goes before those who wait. */
    @SuppressWarnings("deprecation") // Its successor, threadId(), needs Java 19.
    boolean tryClaim(Account account, long bytes) {
        if (bytes <= account.claimedBytes) {
            return true;
        }
        boolean holds = holders.contains(account);
        boolean isNext = holds || waiting.isEmpty() || account.equals(waiting.peekFirst());
        // There is always one holder, however much the operations without a claim hold.
        boolean fits = bytes <= budget.roomFor(account)
                || (holders.size() == (holds ? 1 : 0) && budget.heapLeftAfter(bytes) >= 0);
        if (account.closed || !isNext || !fits) {
            return false;
        }
        holders.add(account);
        account.claimingThread = Thread.currentThread().getId();
        budget.update(account, account.heldBytes, bytes, account.running);
        lastProgressNanos = System.nanoTime();
        return true;
    }

    /** Waits for a share, for a query that will read about this many rows. False if it gave up or was interrupted. */
    boolean awaitClaim(Account account, long bytes, long rows) {
        if (tryClaim(account, bytes)) {
            return true;
        } else if (isAnotherHeldByThisThread(account)) {
            return false;
        } else if (holders.contains(account)) {
            // Holders that all waited for more would block each other.
            release(account);
            waiting.addFirst(account);
        } else {
            waiting.addLast(account);
        }
        try {
            double giveUpAt = rowsReadByHolders + (double) rows * PATIENCE * budget.running();
            int stalls = 0;
            while (!tryClaim(account, bytes)) {
                stalls = System.nanoTime() - lastProgressNanos > STALL_NANOS ? stalls + 1 : 0;
                boolean hopeless = stalls == STALL_CHECKS || rowsReadByHolders > giveUpAt;
                if (hopeless || account.cancelled || account.closed || !budget.pause(CHECK_MILLIS)) {
                    return false;
                }
            }
            return true;
        } finally {
            waiting.remove(account);
            budget.notifyAll();
        }
    }

    void noteProgress(Account account, int rows) {
        if (account.claimedBytes > 0) {
            rowsReadByHolders += rows;
            lastProgressNanos = System.nanoTime();
        }
    }

    void release(Account account) {
        if (holders.remove(account)) {
            budget.update(account, account.heldBytes, 0, account.running);
            budget.notifyAll();
        }
    }

    /** A thread with several cursors open would wait for itself. */
    @SuppressWarnings("deprecation")
    private boolean isAnotherHeldByThisThread(Account account) {
        long thread = Thread.currentThread().getId();
        return holders.stream().anyMatch(holder -> !holder.equals(account) && holder.claimingThread == thread);
    }
}
